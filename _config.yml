title: Logit Lab
author: The Logit Lab authors
copyright: "2027"
logo: _static/logo.svg
only_build_toc_files: true
exclude_patterns: [".*", "**/.*", _build, build, docs, lib, tests, work]

execute:
  execute_notebooks: "off"  # _ext/execution.py runs them
  stderr_output: error

parse:
  myst_enable_extensions: [dollarmath]

html:
  favicon: _static/logo.svg
  home_page_in_navbar: true

# Your copy's address, such as https://github.com/you/logit-lab, turns on source and Colab links.
repository:
  url: ""
  branch: main

launch_buttons:
  binderhub_url: ""
  colab_url: ""

sphinx:
  local_extensions:
    _ext: .
  recursive_update: true
  config:
    html_math_renderer: mathml  # _ext/maths.py
    myst_update_mathjax: false
    nb_render_markdown_format: myst
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    templates_path: [_ext/templates]
    html_copy_source: false  # _ext/links.py writes the readers' copies in its place
    html_context:
      default_mode: auto
    html_theme_options:
      navbar_persistent: []
      use_download_button: false
      use_fullscreen_button: false
      logo:
        text: Logit Lab
        alt_text: ""
