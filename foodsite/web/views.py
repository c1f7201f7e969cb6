"""What a browser needs to install the site, and to open the shopping list with no signal."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.http import require_safe

_PAPER = "#faf5ec"  # --paper in tokens.css


@login_not_required
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"img/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    description = {
        "id": "/",
        "name": "Foodsite",
        "description": "Your week of meals, and the shopping for it.",
        "lang": "en-GB",
        "start_url": "/",
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": [icon | {"type": "image/png"} for icon in icons],
        "shortcuts": [{"name": "Shopping list", "url": "/list/"}],
    }
    return JsonResponse(description, content_type="application/manifest+json")


@login_not_required
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Not a static file: a service worker can only control addresses below its own."""
    return HttpResponse(render_to_string("web/service_worker.js"), "text/javascript")


@login_not_required
@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    # Rendered without the request, since the device keeps it whoever is logged in.
    return HttpResponse(render_to_string("web/offline.html"))
