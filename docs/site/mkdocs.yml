# `make docs` gathers the pages beside a copy of this file, and adds the reference's pages to the end of `nav`.
site_name: Wend
site_description: Pathfinding for games
docs_dir: pages
use_directory_urls: false
strict: true
theme:
  name: material
  font: false
  logo: play/icon.svg
  favicon: play/icon.svg
  features: [navigation.sections, navigation.top]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, primary: white }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, primary: black }
extra_css: [style.css]
markdown_extensions:
  - attr_list
  - tables
  - toc: { permalink: true, toc_depth: 3 }
  - pymdownx.highlight
  - pymdownx.superfences
nav:
  - Overview: index.md
  - Playground: play/index.html
  - Tutorial: tutorial.md
  - How do I…: guide.md
  - Concepts:
      - maps.md
      - searches.md
      - navmesh.md
      - crowds.md
  - Languages:
      - C and C++: install.md
      - Python: python.md
      - C#: csharp.md
      - Lua: lua.md
      - JavaScript: javascript.md
  - Tools:
      - command.md
      - playground.md
  - Level files:
      - formats.md
      - tiled.md
      - ldtk.md
      - walls.md
      - geometry.md
  - About:
      - performance.md
      - comparison.md
      - compatibility.md
      - changelog.md
      - architecture.md
      - testing.md
  - Reference:
