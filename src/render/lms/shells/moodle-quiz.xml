<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for category in categories -%}
<question type="category"><category><text>$course$/top/{{ category.path }}</text></category></question>
{% for question in category.questions %}{{ question | safe }}{% endfor -%}
{% endfor -%}
</quiz>
