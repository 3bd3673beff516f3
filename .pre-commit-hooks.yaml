# `verbose` shows warnings and unreadable charts, which do not fail the hook. chartlint uses all cores by itself.
- id: chartlint
  name: chartlint
  description: Find misleading charts. Builds chartlint with Rust.
  language: python
  entry: chartlint check
  files: '(?i)\.(png|jpe?g|jfif|webp|gif|tiff?|bmp|svgz?|pdf|ipynb|eps|pgf|emf|avif|heic|xl[st][xm]|p(pt|ot|ps)[xm]|do[ct][xm]|o[dt][spt]|html?|json)$'
  require_serial: true
  verbose: true

- id: chartlint-system
  name: chartlint
  description: Find misleading charts with the chartlint that is already installed.
  language: system
  entry: chartlint check
  files: '(?i)\.(png|jpe?g|jfif|webp|gif|tiff?|bmp|svgz?|pdf|ipynb|eps|pgf|emf|avif|heic|xl[st][xm]|p(pt|ot|ps)[xm]|do[ct][xm]|o[dt][spt]|html?|json)$'
  require_serial: true
  verbose: true
