"""What the drafts of KHR_physics_rigid_bodies and KHR_implicit_shapes allow, for the fields that we write.

The rules are those of the drafts' schemas in the Khronos glTF repository. Objects are closed here, so that a
misspelt field fails, and indices must point at something.
"""

import jsonschema

NUMBER = {"type": "number"}
SIZE = {"type": "number", "minimum": 0}
AXIS = {"type": "integer", "minimum": 0, "maximum": 2}


def fields(required=(), rules=None, **members):
    closed = {"type": "object", "properties": members, "additionalProperties": False}
    return closed | {"required": list(required)} | (rules or {})


def items(item, least=1, most=10**6):
    return {"type": "array", "items": item, "minItems": least, "maxItems": most}


def index(entries):
    return {"type": "integer", "minimum": 0, "exclusiveMaximum": len(entries)}


def either(*names):
    return {"oneOf": [{"required": [name]} for name in names]}


AXES = items(AXIS, most=3) | {"uniqueItems": True}
LIMIT = fields(
    [], either("linearAxes", "angularAxes"), linearAxes=AXES, angularAxes=AXES, min=NUMBER, max=NUMBER
)
PAIRS = [("stiffness", "positionTarget"), ("damping", "velocityTarget")]
DRIVE = fields(
    ["type", "mode", "axis"],
    {"dependentRequired": {a: [b] for pair in PAIRS for a, b in (pair, pair[::-1])}},
    type={"enum": ["linear", "angular"]},
    mode={"enum": ["force", "acceleration"]},
    axis=AXIS,
    maxForce=SIZE,
    stiffness=SIZE,
    damping=SIZE,
    positionTarget=NUMBER,
    velocityTarget=NUMBER,
)
NAMES = items({"type": "string"})
CYLINDER = fields(height=NUMBER | {"exclusiveMinimum": 0}, radiusTop=SIZE, radiusBottom=SIZE)
DOCUMENT = fields(
    ["KHR_implicit_shapes", "KHR_physics_rigid_bodies"],
    KHR_implicit_shapes=fields(shapes=items(fields(["type"], type={"const": "cylinder"}, cylinder=CYLINDER))),
    KHR_physics_rigid_bodies=fields(
        physicsMaterials=items(fields(staticFriction=SIZE, dynamicFriction=SIZE)),
        collisionFilters=items(fields(collisionSystems=NAMES, notCollideWithSystems=NAMES)),
        physicsJoints=items(fields(limits=items(LIMIT), drives=items(DRIVE))),
    ),
)


def validate(document):
    jsonschema.validate(document["extensions"], DOCUMENT)
    physics = document["extensions"]["KHR_physics_rigid_bodies"]
    geometry = fields(
        [],
        either("shape", "node"),
        shape=index(document["extensions"]["KHR_implicit_shapes"]["shapes"]),
        node=index(document["nodes"]),
        mesh=index(document["meshes"]),
        convexHull={"type": "boolean"},
    )
    node = fields(
        motion=fields(
            mass=SIZE,
            centerOfMass=items(NUMBER, 3, 3),
            inertiaDiagonal=items(SIZE, 3, 3),
            inertiaOrientation=items(NUMBER, 4, 4),
        ),
        collider=fields(
            ["geometry"],
            geometry=geometry,
            physicsMaterial=index(physics["physicsMaterials"]),
            collisionFilter=index(physics["collisionFilters"]),
        ),
        joint=fields(
            ["connectedNode", "joint"],
            connectedNode=index(document["nodes"]),
            joint=index(physics["physicsJoints"]),
        ),
    )
    for each in document["nodes"]:
        jsonschema.validate(each.get("extensions", {}), fields(KHR_physics_rigid_bodies=node))
