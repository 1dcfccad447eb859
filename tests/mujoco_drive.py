"""Drives an exported vehicle in MuJoCo. As a command, it checks many: mujoco_drive.py RIGMYRIDE FILE..."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import mujoco
import numpy as np


def drive(folder):
    """Returns the ride height's error in radii, the share of the distance driven, and the left turn."""
    rig = json.loads((folder / "rig.json").read_text())
    handling = rig["handling"]
    model = mujoco.MjModel.from_xml_path(str(folder / "mjcf/scene.xml"))
    data = mujoco.MjData(model)
    chassis = data.body("chassis")
    for wheel in rig["wheels"]:
        wheel["radius"] += rig["track_thickness"]
    radius = min(wheel["radius"] for wheel in rig["wheels"])
    pace = np.sqrt(radius / 0.35)
    speed = 2 * pace
    roll_inertia = (
        rig["bodies"][0]["inertia"][2] + model.body_mass.sum() * rig["bodies"][0]["center_of_mass"][1] ** 2
    )

    def run(seconds, speed, steering):
        bend = (
            0
            if handling["steering"] == "skid"
            else np.tan(steering * handling["limit"]) / handling["wheelbase"]
        )
        for wheel in rig["wheels"]:
            x, _, z = wheel["center"]
            side = 2 * steering * x / handling["track"] if handling["steering"] == "skid" else bend * x
            if wheel["drive_torque"] > 0:
                data.actuator(f"drive_{wheel['node']}").ctrl = speed * (1 - side) / wheel["radius"]
            if wheel["steering"]["role"] == "steered":
                data.actuator(f"steer_{wheel['node']}").ctrl = np.arctan2(
                    bend * (z - handling["turning_line"]), 1 - side
                )
        turned = 0
        for _ in range(round(seconds * pace / model.opt.timestep)):
            if handling["leans"]:
                # A rider who keeps it upright.
                data.qfrc_applied[3] = -roll_inertia * (100 * chassis.xmat[7] + 15 * data.qvel[3])
            mujoco.mj_step(model, data)
            turned += data.qvel[5] * model.opt.timestep
        return turned

    run(1.5, 0, 0)
    hubs = np.array([wheel["center"] for wheel in rig["wheels"]])[:, [2, 0, 1]]
    height = np.abs(hubs @ chassis.xmat[6:] + chassis.xpos[2] - hubs[:, 2]).max() / radius
    run(3, speed, 0)
    ahead = chassis.xpos[0] / (3 * pace * speed)
    turned = run(3, speed, 0.6)
    assert not any(warning.number for warning in data.warning)
    return {"height": height, "ahead": ahead, "turned": turned, "upright": chassis.xmat[8]}


def passes(result):
    return (
        result["height"] < 0.02
        and result["ahead"] > 0.6
        and result["turned"] > 0.17
        and result["upright"] > 0.9
    )


def main(tool, *files):
    outcomes = []
    for file in files:
        with tempfile.TemporaryDirectory() as out:
            command = [
                tool,
                "rig",
                file,
                "-o",
                out,
                "--export",
                "mjcf",
                "--json",
                "--no-preview",
                "--no-viewer",
            ]
            done = subprocess.run(command, capture_output=True)
            if done.returncode != 0:
                print(f"{Path(file).name}: not rigged (exit {done.returncode})")
                outcomes.append(False)
            elif len(json.loads(done.stdout)["wheels"]) >= 3:
                result = drive(Path(out))
                outcomes.append(passes(result))
                figures = ", ".join(f"{name} {value:.3f}" for name, value in result.items())
                textures = len(list(Path(out).glob("mjcf/meshes/*.png")))
                verdict = "passes" if outcomes[-1] else "FAILS"
                print(f"{Path(file).name}: {verdict}: {figures}, {textures} textures", flush=True)
    print(f"{sum(outcomes)} of {len(outcomes)} pass in MuJoCo")
    return 0 if np.mean(outcomes) >= 0.9 else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
