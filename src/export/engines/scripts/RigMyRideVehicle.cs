using System;
using System.Linq;
using UnityEngine;

/// <summary>
/// Builds and drives a vehicle that rigmyride exported. Add it to an instance of the vehicle's GLB, and give it the
/// JSON file of the same name. One copy of this script serves all vehicles.
/// </summary>
[RequireComponent(typeof(Rigidbody))]
public class RigMyRideVehicle : MonoBehaviour
{
    public TextAsset description;

    [Tooltip("Takes the Horizontal, Vertical and Jump inputs of the Input Manager.")]
    public bool followsInput = true;

    [Range(-1, 1)] public float throttle;
    [Range(-1, 1), Tooltip("Positive turns right.")] public float turn;
    public bool braking;

    [Serializable]
    public class Wheel
    {
        public string node, knuckle;
        public Vector3 center;
        public float radius, mass, suspensionDistance, spring, damper, driveTorque, brakeTorque, friction;
        public bool steers;
        [NonSerialized] public WheelCollider collider;
        [NonSerialized] public Transform knuckleArt, tyreArt;
        [NonSerialized] public Vector3 restPosition;
        [NonSerialized] public Quaternion restRotation;
    }

    [Serializable]
    public class Hull
    {
        public Vector3[] vertices;
        public int[] triangles;
    }

    [Serializable]
    public class Rig
    {
        public float mass, steeringLimitDegrees, turningLine, wheelbase, topSpeed, timeScale;
        public Vector3 centerOfMass, inertia;
        public bool skidSteering, leans;
        public Wheel[] wheels;
        public Hull[] hulls;
    }

    Rig rig;
    Rigidbody body;
    float steering;

    void Awake()
    {
        rig = JsonUtility.FromJson<Rig>(description.text);
        body = GetComponent<Rigidbody>();
        body.mass = rig.mass;
        body.interpolation = RigidbodyInterpolation.Interpolate;
        foreach (Hull hull in rig.hulls)
        {
            MeshCollider shape = Child("hull", Vector3.zero).AddComponent<MeshCollider>();
            shape.convex = true;
            shape.sharedMesh = new Mesh { vertices = hull.vertices, triangles = hull.triangles };
        }
        body.centerOfMass = rig.centerOfMass;
        body.inertiaTensor = rig.inertia;
        body.inertiaTensorRotation = Quaternion.identity;
        foreach (Wheel wheel in rig.wheels) Build(wheel);
    }

    GameObject Child(string childName, Vector3 position)
    {
        var child = new GameObject(childName);
        child.transform.SetParent(transform, false);
        child.transform.localPosition = position;
        return child;
    }

    void Build(Wheel wheel)
    {
        Transform[] all = GetComponentsInChildren<Transform>();
        wheel.knuckleArt = all.First(node => node.name == wheel.knuckle);
        wheel.tyreArt = all.First(node => node.name == wheel.node);
        wheel.restPosition = wheel.knuckleArt.localPosition;
        wheel.restRotation = wheel.knuckleArt.localRotation;

        // The collider hangs from the top of its travel, and rests half way down.
        Vector3 top = wheel.center + Vector3.up * wheel.suspensionDistance / 2;
        WheelCollider ray = wheel.collider = Child(wheel.node + "_collider", top).AddComponent<WheelCollider>();
        ray.radius = wheel.radius;
        ray.mass = wheel.mass;
        ray.suspensionDistance = wheel.suspensionDistance;
        ray.suspensionSpring = new JointSpring { spring = wheel.spring, damper = wheel.damper, targetPosition = 0.5f };
        WheelFrictionCurve forward = ray.forwardFriction, sideways = ray.sidewaysFriction;
        forward.stiffness = sideways.stiffness = wheel.friction;
        ray.forwardFriction = forward;
        ray.sidewaysFriction = sideways;
    }

    void FixedUpdate()
    {
#if ENABLE_LEGACY_INPUT_MANAGER
        if (followsInput)
        {
            throttle = Input.GetAxis("Vertical");
            turn = Input.GetAxis("Horizontal");
            braking = Input.GetButton("Jump");
        }
#endif
        float gravity = Physics.gravity.magnitude;
        float speed = Vector3.Dot(body.GetPointVelocity(body.worldCenterOfMass), transform.forward);
        steering = Mathf.MoveTowards(steering, turn, 2 * Time.fixedDeltaTime / rig.timeScale);
        float bend = 0;
        if (rig.skidSteering)
        {
            float error = 1.2f * steering / rig.timeScale - Vector3.Dot(body.angularVelocity, transform.up);
            body.AddRelativeTorque(0, 0.5f * error, 0, ForceMode.VelocityChange);
        }
        else
        {
            float tightest = Mathf.Tan(rig.steeringLimitDegrees * Mathf.Deg2Rad) / rig.wheelbase;
            bend = steering * Mathf.Min(tightest, 0.5f * gravity / Mathf.Max(speed * speed, 0.001f));
        }
        if (rig.leans) Balance(Mathf.Atan(speed * speed * bend / gravity));

        bool stops = braking || throttle * speed < -0.03f * rig.topSpeed;
        foreach (Wheel wheel in rig.wheels)
        {
            float angle = Mathf.Atan2(bend * (wheel.center.z - rig.turningLine), 1 - bend * wheel.center.x);
            wheel.collider.steerAngle = wheel.steers ? angle * Mathf.Rad2Deg : 0;
            wheel.collider.motorTorque = stops || Mathf.Abs(speed) > rig.topSpeed ? 0 : throttle * wheel.driveTorque;
            wheel.collider.brakeTorque = (stops ? 1 : throttle == 0 ? 0.1f : 0) * wheel.brakeTorque;
        }
    }

    /// <summary>The rider leans a two-wheeler to the right by this angle, in radians.</summary>
    void Balance(float target)
    {
        float lean = -Mathf.Asin(Mathf.Clamp(transform.right.y, -1, 1));
        float rate = -Vector3.Dot(body.angularVelocity, transform.forward);
        float wanted = 8 / rig.timeScale * (target - lean);
        body.AddRelativeTorque(0, 0, rate - wanted, ForceMode.VelocityChange);
    }

    void Update()
    {
        foreach (Wheel wheel in rig.wheels)
        {
            wheel.collider.GetWorldPose(out Vector3 hub, out _);
            float rise = transform.InverseTransformPoint(hub).y - wheel.center.y;
            wheel.knuckleArt.localPosition = wheel.restPosition + Vector3.up * rise;
            wheel.knuckleArt.localRotation = wheel.restRotation * Quaternion.Euler(0, wheel.collider.steerAngle, 0);
            float side = Mathf.Sign(Vector3.Dot(wheel.tyreArt.right, transform.right));
            wheel.tyreArt.Rotate(side * wheel.collider.rpm * 6 * Time.deltaTime, 0, 0, Space.Self);
        }
    }
}
