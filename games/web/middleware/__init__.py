"""What is done to every request or answer. `MIDDLEWARE` in the settings gives the order.

Keep them sync only: Django then runs them all in one visit to a thread, instead of two for each.
"""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

GetResponse = Callable[[HttpRequest], HttpResponseBase]
