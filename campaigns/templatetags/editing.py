from django import template
from django.forms import BaseForm
from django.utils.safestring import SafeString

from campaigns.editing import marks_html

register = template.Library()


@register.simple_tag
def edit_marks(forms: BaseForm | list[BaseForm]) -> SafeString:
    return marks_html(forms if isinstance(forms, list) else [forms])
