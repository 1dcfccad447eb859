using System;
using System.Linq;

/// <summary>
/// The driving rules of rigmyride, the same in every language. Units are SI, and positive is forwards or to the left.
/// </summary>
[Serializable]
public class RigMyRideRules
{
    const double Gravity = 9.81;
    const int CurveSteps = 16;

    /// <summary>The values here serve a description that has no rules.</summary>
    [Serializable]
    public class Driving
    {
        public double steeringTime = 0.5, cornering = 0.6, reverse = 0.3, stopping = 0.03, slip = 0.15, idleBrake = 0.15;
        public double skidLock = 0.6, skidPace = 0.3, leanFrequency = 12, leanDamping = 0.75, leanLimit = 0.6;
    }

    /// <summary>A joint's target is the sum of its couplings: each is its source times its curve at the lock.</summary>
    [Serializable]
    public class Coupling
    {
        public string source;
        public int joint;
        public double[] curve;
    }

    public struct Controls
    {
        public double throttle, steering;
        public bool brake;
    }

    public struct Motion
    {
        public double speed, lean, leanRate;
    }

    public struct Command
    {
        public double @lock, speed, pace, drive, braking, yawRate, leanAcceleration;
    }

    public Driving driving = new Driving();
    public bool skids, leans;
    public double topSpeed, timeScale, cornering, track, rollInertia;
    public double[] curvature;

    public static double Clamp(double value, double limit) => Math.Max(-limit, Math.Min(value, limit));

    /// <summary>A curve has evenly spaced values for a lock from -1 (right) to 1 (left).</summary>
    public static double ValueAt(double[] curve, double @lock)
    {
        double place = (Clamp(@lock, 1) + 1) / 2 * (curve.Length - 1);
        int below = (int)place;
        return curve[below] + (curve[Math.Min(below + 1, curve.Length - 1)] - curve[below]) * (place - below);
    }

    /// <summary>The share of full lock that neither slides nor tips the vehicle at this speed.</summary>
    public double SafeLock(double speed)
    {
        if (skids) return driving.skidLock;
        double atFullLock = speed * speed * curvature[curvature.Length - 1];
        return atFullLock > cornering ? cornering / atFullLock : 1;
    }

    /// <summary>One step. The lock is the previous step's.</summary>
    public Command CommandFor(Controls controls, Motion motion, double @lock, double seconds)
    {
        double speed = motion.speed, slowest = driving.skidPace * topSpeed;
        double most = seconds / (driving.steeringTime * timeScale);
        var command = new Command { @lock = @lock + Clamp(controls.steering * SafeLock(speed) - @lock, most) };

        if (controls.brake || controls.throttle * speed < -driving.stopping * topSpeed)
        {
            command.braking = 1;
        }
        else if (controls.throttle == 0 && (!skids || controls.steering == 0))
        {
            command.braking = driving.idleBrake;
        }
        else
        {
            double aim = controls.throttle * topSpeed * (controls.throttle < 0 ? driving.reverse : 1);
            double slip = driving.slip * topSpeed;
            command.drive = 1;
            command.speed = Math.Max(speed - slip, Math.Min(aim, speed + slip));
            if (skids) command.pace = (command.speed < 0 ? -1 : 1) * Math.Max(Math.Abs(command.speed), slowest);
        }

        double bend = ValueAt(curvature, command.@lock);
        command.yawRate = speed * bend;
        if (skids && track > 0)
        {
            double fastest = cornering / Math.Max(Math.Abs(speed), slowest);
            command.yawRate = Clamp(2 * command.pace * command.@lock / track, fastest);
        }
        if (leans)
        {
            // The rider leans it to where its weight balances the turn.
            double target = Clamp(Math.Atan(speed * speed * bend / Gravity), driving.leanLimit);
            double frequency = driving.leanFrequency / timeScale;
            command.leanAcceleration =
                frequency * (frequency * (target - motion.lean) - 2 * driving.leanDamping * motion.leanRate);
        }
        return command;
    }

    /// <summary>For each joint, the position or the velocity that the couplings ask of it.</summary>
    public static double[] TargetsOf(Coupling[] couplings, int joints, Command command)
    {
        var targets = new double[joints];
        foreach (Coupling coupling in couplings)
        {
            double source = coupling.source == "steering" ? 1
                : coupling.source == "speed" ? command.speed
                : coupling.source == "pace" ? command.pace
                : 0;
            targets[coupling.joint] += source * ValueAt(coupling.curve, command.@lock);
        }
        return targets;
    }

    /// <summary>The curve of a rigid vehicle's path, for a steering geometry that no table was exported for.</summary>
    public static double[] CurvatureCurve(double limit, double wheelbase) =>
        Enumerable.Range(-CurveSteps, 2 * CurveSteps + 1)
            .Select(step => wheelbase > 0 ? Math.Tan(limit * step / CurveSteps) / wheelbase : 0)
            .ToArray();

    /// <summary>The angles of a wheel that far to the left, and that far ahead of the turning line.</summary>
    public static double[] SteeringCurve(double[] curvatures, double left, double ahead) =>
        curvatures.Select(bend => Math.Atan2(bend * ahead, 1 - bend * left)).ToArray();
}
