#!/usr/bin/env bash
# Installs the generator's fonts, word list and plotting tools on Debian 12.
set -euo pipefail
cd "$(dirname "$0")"
[ "$(id -u)" = 0 ] || sudo=sudo
${sudo:-} apt-get update -qq
${sudo:-} apt-get install -y -qq --no-install-recommends \
  fontconfig wamerican gnuplot-nox r-base-core r-cran-ggplot2 r-cran-svglite \
  fonts-adf-gillius fonts-cabin fonts-cantarell fonts-clear-sans fonts-cmu fonts-comic-neue \
  fonts-crosextra-caladea fonts-crosextra-carlito fonts-dejavu fonts-dejavu-extra fonts-ebgaramond fonts-firacode \
  fonts-freefont-ttf fonts-go fonts-inconsolata fonts-inter fonts-karla fonts-lato \
  fonts-league-spartan fonts-liberation fonts-linuxlibertine fonts-manrope fonts-noto-color-emoji \
  fonts-open-sans fonts-oxygen \
  fonts-paratype fonts-play fonts-quicksand fonts-roboto-slab fonts-roboto-unhinted fonts-stix fonts-urw-base35 \
  fonts-wqy-microhei fonts-noto-core fonts-noto-cjk fonts-nanum fonts-ipafont-gothic libfribidi0
command -v npm >/dev/null || ${sudo:-} apt-get install -y -qq --no-install-recommends npm
npm install --silent --no-package-lock --prefix tools
