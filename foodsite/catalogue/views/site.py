from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from foodsite.datasets.models import Build


@login_not_required
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    ready = Build.objects.exists()
    return HttpResponse("ok" if ready else "starting", "text/plain", 200 if ready else 503)
