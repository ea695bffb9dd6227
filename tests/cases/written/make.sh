#!/usr/bin/env bash
# Writes the files in this folder from the fiction in sources/, with real writers of each format.
# Debian's packages: pandoc libreoffice-writer texlive-latex-extra texlive-fonts-recommended lmodern
set -euo pipefail
cd "$(dirname "$0")"
export SOURCE_DATE_EPOCH=1930000000
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
office() { soffice "-env:UserInstallation=file://$scratch/profile" --headless "$@" >/dev/null; }
bare_page=(--standalone --template sources/page.template)

pandoc sources/numbers.md -o numbers.docx
pandoc sources/numbers.md "${bare_page[@]}" --mathml -o numbers.html
pandoc sources/numbers.md --standalone --to jats -o numbers.xml
pandoc sources/article.md "${bare_page[@]}" -o article.html
pandoc sources/paper.md --citeproc --standalone --to jats+element_citations -o paper.xml
pandoc sources/paper.md --citeproc --standalone --to gfm+tex_math_dollars+yaml_metadata_block -o paper.md

office --convert-to pdf sources/leaflet.fodt
office --convert-to docx sources/leaflet.fodt

for pass in 1 2; do
  pdflatex -interaction=batchmode -output-directory "$scratch" sources/manuscript.tex >/dev/null
done
cp "$scratch/manuscript.pdf" .
