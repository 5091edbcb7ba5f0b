out/stamp: \
  art/apple.txt \
  art/dot.svg \
  art/glow.png \
  art/ground \
  art/ground/grass.txt \
  art/ground/soil.txt \
  art/ground/water.txt \
  art/hill.txt \
  art/photo.png \
  assets.toml \
  fonts/body.bdf \
  fonts/kerned.fnt \
  fonts/kerned.png \
  fonts/smooth.txt \
  fonts/tiny.txt \
  maps/pond.txt \
  maps/title.png \
  maps/yard.png \
  maps/yard.tmx \
  palettes \
  palettes/day.toml \
  palettes/dusk.toml \
  strings \
  strings/de.txt

art/apple.txt:

art/dot.svg:

art/glow.png:

art/ground:

art/ground/grass.txt:

art/ground/soil.txt:

art/ground/water.txt:

art/hill.txt:

art/photo.png:

assets.toml:

fonts/body.bdf:

fonts/kerned.fnt:

fonts/kerned.png:

fonts/smooth.txt:

fonts/tiny.txt:

maps/pond.txt:

maps/title.png:

maps/yard.png:

maps/yard.tmx:

palettes:

palettes/day.toml:

palettes/dusk.toml:

strings:

strings/de.txt:
