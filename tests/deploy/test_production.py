import httpx


def test_the_production_stack_serves_pages(production_site):
    assert httpx.get(f"{production_site.url}/admin/login/", trust_env=False).status_code == 200
