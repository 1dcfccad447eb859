"""Rigs a vehicle and drives it for five seconds: drive_in_mujoco.py FILE"""

import sys

import mujoco
import rigmyride

rig = rigmyride.rig(sys.argv[1], export="mjcf")
model = mujoco.MjModel.from_xml_path(str(rig.folder / "mjcf/scene.xml"))
data = mujoco.MjData(model)
for wheel in rig.wheels:
    if wheel.drive_torque > 0:
        data.actuator(f"drive_{wheel.node}").ctrl = 3 / wheel.radius  # 3 m/s
mujoco.mj_step(model, data, round(5 / model.opt.timestep))
print(f"{data.body('chassis').xpos[0]:.1f} m")
