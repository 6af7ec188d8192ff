{%- component material(html) -%}
<material><mattext texttype="text/html"><![CDATA[{{ html | safe }}]]></mattext></material>
{%- endcomponent -%}

{#- What stands inside an `item`. Its id needs the version, which only the whole quiz has. -#}
<itemmetadata><qtimetadata>
<qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>{{ type }}_question</fieldentry></qtimetadatafield>
<qtimetadatafield><fieldlabel>points_possible</fieldlabel><fieldentry>{{ marks }}</fieldentry></qtimetadatafield>
</qtimetadata></itemmetadata>
<presentation>{{ <material html={text} /> }}
{% if type == "numerical" -%}
<response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>
{% elif type == "fill_in_multiple_blanks" -%}
{% for blank in blanks -%}
<response_lid ident="response_{{ blank[0] }}"><material><mattext>{{ blank[0] }}</mattext></material><render_choice>
{% for range in blank[1] -%}
<response_label ident="{{ blank[0] }}_is_{{ range.value }}"><material><mattext texttype="text/plain">{{ range.value }}</mattext></material></response_label>
{% endfor -%}
</render_choice></response_lid>
{% endfor -%}
{% elif options -%}
<response_lid ident="response1" rcardinality="{{ "Single" if type == "multiple_choice" else "Multiple" }}"><render_choice>
{% for option in options -%}
<response_label ident="option{{ loop.index }}">{{ <material html={option.text} /> }}</response_label>
{% endfor -%}
</render_choice></response_lid>
{% else -%}
<response_str ident="response1" rcardinality="Single"><render_fib><response_label ident="answer1" rshuffle="No"/></render_fib></response_str>
{% endif -%}
</presentation>
<resprocessing><outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
{% if solution -%}
<respcondition continue="Yes"><conditionvar><other/></conditionvar><displayfeedback feedbacktype="Response" linkrefid="general_fb"/></respcondition>
{% endif -%}
{% if type == "numerical" -%}
{% for range in right -%}
<respcondition continue="No"><conditionvar><or><varequal respident="response1">{{ range.value }}</varequal>
<and><vargte respident="response1">{{ range.low }}</vargte><varlte respident="response1">{{ range.high }}</varlte></and>
</or></conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
{% endfor -%}
{% elif type == "fill_in_multiple_blanks" -%}
{# The importer takes every label of a blank as right, and Canvas itself writes only the first here. -#}
{% for blank in blanks -%}
<respcondition><conditionvar><varequal respident="response_{{ blank[0] }}">{{ blank[0] }}_is_{{ blank[1][0].value }}</varequal></conditionvar><setvar action="Add" varname="SCORE">{{ share }}</setvar></respcondition>
{% endfor -%}
{% elif type == "multiple_choice" -%}
{% for option in options %}{% if option.feedback -%}
<respcondition continue="Yes"><conditionvar><varequal respident="response1">option{{ loop.index }}</varequal></conditionvar><displayfeedback feedbacktype="Response" linkrefid="option{{ loop.index }}_fb"/></respcondition>
{% endif %}{% endfor -%}
{% for option in options %}{% if option.is_right -%}
<respcondition continue="No"><conditionvar><varequal respident="response1">option{{ loop.index }}</varequal></conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
{% endif %}{% endfor -%}
{% elif type == "multiple_answers" -%}
<respcondition continue="No"><conditionvar><and>
{% for option in options -%}
{% if not option.is_right %}<not>{% endif %}<varequal respident="response1">option{{ loop.index }}</varequal>{% if not option.is_right %}</not>{% endif %}
{% endfor -%}
</and></conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
{% else -%}
<respcondition continue="No"><conditionvar><other/></conditionvar></respcondition>
{% endif -%}
</resprocessing>
{% if solution -%}
<itemfeedback ident="general_fb"><flow_mat>{{ <material html={solution} /> }}</flow_mat></itemfeedback>
{% endif -%}
{% if type == "multiple_choice" %}{% for option in options %}{% if option.feedback -%}
<itemfeedback ident="option{{ loop.index }}_fb"><flow_mat>{{ <material html={option.feedback} /> }}</flow_mat></itemfeedback>
{% endif %}{% endfor %}{% endif -%}
