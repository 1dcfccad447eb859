# The programs that check the exports. They are large, so only scripts/check-engines installs them.
name: rigmyride-engines
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11  # Blender's module needs this one.
  - numpy=1.26
  - pip
  - pybullet=3.25
  - pytest=9
  - urdfdom=5.1
  - pip:
      - bpy==4.5.18
      - gdtoolkit==4.5.0
      - tree-sitter==0.25.*
      - tree-sitter-c-sharp==0.23.*
      - usd-core==26.8
