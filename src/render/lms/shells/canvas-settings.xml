<?xml version="1.0" encoding="UTF-8"?>
{# The quiz arrives unpublished, and keeps its solutions back until the teacher shows them. -#}
<quiz identifier="{{ id }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
<title>{{ title }}</title>
<quiz_type>assignment</quiz_type>
<points_possible>{{ marks }}</points_possible>
<allowed_attempts>1</allowed_attempts>
<shuffle_answers>false</shuffle_answers>
<hide_results>always</hide_results>
<available>false</available>
</quiz>
