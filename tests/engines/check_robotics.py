"""URDF in urdfdom and PyBullet, and USD in OpenUSD."""

import json
import subprocess
import sys
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import numpy as np
import pybullet
import pytest
from pxr import Usd, UsdGeom, UsdPhysics, UsdValidation

pytestmark = pytest.mark.parametrize("name", ["pickup", "rover", "tricycle", "bicycle"])


def test_check_urdf_accepts_it(name, exported):
    subprocess.run(
        [Path(sys.executable).with_name("check_urdf"), exported(name) / "urdf/vehicle.urdf"], check=True
    )


def test_pybullet_rests_drives_and_steers(name, exported, request):
    rig = json.loads((exported(name) / "rig.json").read_text())
    file = exported(name) / "urdf/vehicle.urdf"
    pybullet.connect(pybullet.DIRECT)
    request.addfinalizer(pybullet.disconnect)
    pybullet.setGravity(0, 0, -9.81)
    pybullet.setTimeStep(0.002)
    pybullet.changeDynamics(
        pybullet.createMultiBody(0, pybullet.createCollisionShape(pybullet.GEOM_PLANE)), -1, lateralFriction=1
    )
    body = pybullet.loadURDF(
        str(file), flags=pybullet.URDF_USE_INERTIA_FROM_FILE | pybullet.URDF_USE_IMPLICIT_CYLINDER
    )
    joints = {pybullet.getJointInfo(body, k)[1].decode(): k for k in range(pybullet.getNumJoints(body))}
    for joint in joints.values():
        pybullet.setJointMotorControl2(body, joint, pybullet.VELOCITY_CONTROL, force=0)
    springs = [
        (
            joints[tag.get("reference")],
            float(tag.findtext("springStiffness")),
            float(tag.findtext("springReference")),
        )
        for tag in ElementTree.parse(file).findall("gazebo[springStiffness]")
    ]
    assert len(springs) == len(rig["wheels"])
    chassis = rig["bodies"][0]
    roll_inertia = chassis["inertia"][2] + chassis["mass"] * chassis["center_of_mass"][1] ** 2

    def run(steps, speed, steering):
        for wheel in rig["wheels"]:
            side = np.sign(wheel["center"][0]) * 2 * steering * (rig["handling"]["steering"] == "skid")
            target = speed * (1 - side) / wheel["radius"]
            pybullet.setJointMotorControl2(
                body,
                joints[f"drive_{wheel['node']}"],
                pybullet.VELOCITY_CONTROL,
                targetVelocity=target,
                force=wheel["drive_torque"],
            )
            if wheel["steering"]["role"] == "steered":
                pybullet.setJointMotorControl2(
                    body, joints[f"steer_{wheel['node']}"], pybullet.POSITION_CONTROL, steering
                )
        for _ in range(steps):
            for joint, stiffness, reference in springs:
                push = stiffness * (reference - pybullet.getJointState(body, joint)[0])
                pybullet.setJointMotorControl2(body, joint, pybullet.TORQUE_CONTROL, force=push)
            position, turn = pybullet.getBasePositionAndOrientation(body)
            axes = np.reshape(pybullet.getMatrixFromQuaternion(turn), (3, 3))
            if rig["handling"]["leans"]:
                rate = axes[:, 0] @ pybullet.getBaseVelocity(body)[1]
                torque = -roll_inertia * (100 * axes[2, 1] + 15 * rate) * axes[:, 0]
                pybullet.applyExternalTorque(body, -1, torque, pybullet.WORLD_FRAME)
            pybullet.stepSimulation()
        return np.array(position)

    rest = run(750, 0, 0)
    assert rest[2] == pytest.approx(chassis["center_of_mass"][1], abs=0.02 * rig["wheels"][-1]["radius"])
    ahead = run(1000, 1.5, 0)
    assert ahead[0] - rest[0] > 1.8
    assert run(1500, 1.5, 0.3)[1] - ahead[1] > 0.4


def test_openusd_validates_and_parses_it(name, exported):
    rig = json.loads((exported(name) / "rig.json").read_text())
    stage = Usd.Stage.Open(str(exported(name) / "usd/vehicle.usda"))
    validators = UsdValidation.ValidationRegistry().GetOrLoadAllValidators()
    assert len(validators) > 20
    assert [error.GetMessage() for error in UsdValidation.ValidationContext(validators).Validate(stage)] == []

    parsed = UsdPhysics.LoadUsdPhysicsFromRange(stage, [stage.GetDefaultPrim().GetPath()])
    kind = UsdPhysics.ObjectType
    (articulation,) = parsed[kind.Articulation][1]
    joints = [*parsed[kind.RevoluteJoint][1], *parsed[kind.PrismaticJoint][1]]
    assert len(articulation.articulatedBodies) == len(parsed[kind.RigidBody][1]) == len(joints) + 1
    assert all(joint.isValid for joint in joints)
    springs = {joint.primPath.name: joint.drive.stiffness for joint in parsed[kind.PrismaticJoint][1]}
    assert springs == pytest.approx(
        {f"spring_{wheel['node']}": wheel["suspension"]["stiffness"] for wheel in rig["wheels"]}
    )
    assert all(shape.materials for shape in parsed[kind.CylinderShape][1])

    assert stage.GetDefaultPrim().GetPrimAtPath("chassis/visual").IsInstance()
    size = (
        UsdGeom.BBoxCache(0, ["default"])
        .ComputeWorldBound(stage.GetDefaultPrim())
        .ComputeAlignedRange()
        .GetSize()
    )
    assert [size[0], size[2]] == pytest.approx([rig["size"][2], rig["size"][1]], rel=0.01)
