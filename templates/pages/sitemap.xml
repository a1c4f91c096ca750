<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>{{ root }}</loc></url>
<url><loc>{{ root }}today/</loc></url>
{% for sides in boards %}<url><loc>{{ root }}puzzles/{{ sides|urlencode }}/</loc></url>
{% endfor -%}
</urlset>
