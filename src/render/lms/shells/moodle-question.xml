{%- component html(element, text, images=[]) -%}
<{{ element }} format="html"><text><![CDATA[{{ text | safe }}]]></text>
{%- for image in images %}<file name="{{ image[0] }}" path="/" encoding="base64">{{ image[1] | safe }}</file>{% endfor -%}
</{{ element }}>
{%- endcomponent -%}

<question type="{{ type }}">
<name><text>{{ name }}</text></name>
{{ <html element="questiontext" text={text} images={text_images} /> }}
{{ <html element="generalfeedback" text={solution} images={solution_images} /> }}
<defaultgrade>{{ marks }}</defaultgrade>
{% if type == "numerical" -%}
{# The first answer that fits is used, so the right ones come first. -#}
{% for range in right -%}
<answer fraction="100" format="html"><text>{{ range.value }}</text><tolerance>{{ range.tolerance }}</tolerance></answer>
{% endfor -%}
{% for mistake in mistakes -%}
<answer fraction="0" format="html"><text>{{ mistake[0].value }}</text><tolerance>{{ mistake[0].tolerance }}</tolerance>
{{- <html element="feedback" text={mistake[1]} /> }}</answer>
{% endfor -%}
{% elif type == "multichoice" -%}
{# The options are mixed already, and the solution names them by their letters. -#}
<single>{{ not several }}</single><shuffleanswers>false</shuffleanswers><answernumbering>none</answernumbering>
{% for option in options -%}
<answer fraction="{% if option.is_right %}{{ share }}{% elif several %}-{{ share }}{% else %}0{% endif %}" format="html"><text><![CDATA[{{ option.text | safe }}]]></text>
{%- if option.feedback %}{{ <html element="feedback" text={option.feedback} /> }}{% endif %}</answer>
{% endfor -%}
{% elif type == "essay" -%}
<responseformat>editor</responseformat>
{{ <html element="graderinfo" text={solution} /> }}
{% endif -%}
</question>
