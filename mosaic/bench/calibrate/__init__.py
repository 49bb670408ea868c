"""Fit the default counter's weights: `python -m mosaic.bench.calibrate --help`.

A linear program minimises the overcount on typical conversations, with a steep price on
undercounting any sample of any text. The committed weights come from Python 3.11 and these inputs:

- typical: 28 public coding-agent runs;
- texts: Debian 12's gtk20, glib20, iso_3166-1 and iso_639-3 catalogues in every language, and the
  files over 20 KiB of its fortunes, fortunes-de, fortunes-pl and fortunes-ru packages.
"""
