"""A person with cookies and no JavaScript, for tests that talk to a running site."""

import requests

PASSWORD = "a long password"


class Visitor:
    def __init__(self, site, **headers):
        self.url = site.url
        self.session = requests.Session()
        self.session.trust_env = False
        self.session.headers.update(headers)

    def get(self, path, **options):
        return self.session.get(self.url + path, allow_redirects=False, timeout=60, **options)

    def post(self, path, fields, **options):
        self.get("/login/")
        cookies = self.session.cookies.get_dict()  # given outright, even if marked Secure
        fields = fields | {"csrfmiddlewaretoken": cookies["csrftoken"]}
        return self.session.post(
            self.url + path, fields, cookies=cookies, allow_redirects=False, timeout=60, **options
        )

    def sign_up(self, username, path="/signup/"):
        response = self.post(
            path, {"username": username, "password1": PASSWORD, "password2": PASSWORD}
        )
        assert response.status_code == 302, response.text
        return self

    def log_in(self, username, password=PASSWORD, **options):
        return self.post("/login/", {"username": username, "password": password}, **options)
