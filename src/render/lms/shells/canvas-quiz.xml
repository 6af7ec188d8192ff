<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ id }}" title="{{ title }}">
<section ident="root_section">
{% for group in groups -%}
{% set group_id = id ~ "g" ~ loop.index -%}
<section ident="{{ group_id }}" title="{{ group.name }}">
<selection_ordering><selection><selection_number>1</selection_number>
<selection_extension><points_per_item>{{ group.marks }}</points_per_item></selection_extension>
</selection></selection_ordering>
{% for item in group.items -%}
<item ident="{{ group_id }}v{{ loop.index }}" title="{{ group.name }}: {{ item[0] }}">
{{ item[1] | safe }}</item>
{% endfor -%}
</section>
{% endfor -%}
</section>
</assessment>
</questestinterop>
