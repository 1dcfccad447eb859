<mujoco model="scene">
  <include file="vehicle.xml"/>
  <visual>
    <headlight ambient="0.35 0.35 0.35"/>
  </visual>
  <asset>
    <texture type="skybox" builtin="gradient" rgb1="0.6 0.75 0.9" rgb2="0.9 0.93 0.96" width="64" height="64"/>
    <texture name="paving" type="2d" builtin="checker" rgb1="0.49 0.53 0.57" rgb2="0.44 0.48 0.52" width="64" height="64"/>
    <material name="paving" texture="paving" texuniform="true"/>
  </asset>
  <worldbody>
    <light directional="true" pos="0 0 10" dir="-0.3 -0.4 -1"/>
    <geom name="ground" type="plane" size="0 0 1" material="paving"/>
  </worldbody>
</mujoco>
