import pytest

from spacy_quotes.io.urls import without_secrets


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("https://me:p@ss@a.example/f", "https://a.example/f"),
        ("https://a.example/f?apiKey=x1&page=2", "https://a.example/f?page=2"),
        ("https://a.example/f?p=2&X-Amz-Signature=x&auth=y", "https://a.example/f?p=2"),
        ("https://a.example/f;jsessionid=A1?p=2", "https://a.example/f?p=2"),
        ("https://me:pa#s/s@a.example/f?passkey=x&token[]=y", "https://a.example/f"),
        ("https://a.example/f#access_token=x", "https://a.example/f"),
        ("https://a.example/f?code=4f9a0c2e7b1d4f9a0c", "https://a.example/f"),
        ("https://a.example/private/4f9a0c2e7b1d4f.rss", "https://a.example/private/-.rss"),
        ("https://a.example/in?next=%2Ff%3Ftoken%3Dx", "https://a.example/in"),
        ("at https://a.example/?token=x: not found", "at https://a.example/: not found"),
    ],
)
def test_secrets_go(url, shown):
    assert without_secrets(url) == shown


@pytest.mark.parametrize(
    "query",
    [
        "?p=12&author=ada&keyword=monkey",
        "?id=4f9a0c2e7b1d4f9a0c",
        "?code=UK",
        "?session=2024&key=hb101",
        "@ada",
    ],
)
def test_the_rest_stays(query):
    assert without_secrets(f"https://a.example/{query}") == f"https://a.example/{query}"


def test_in_fields_and_feeds(read):
    url = "https://a.example/1?token=hunter2"
    (row,) = read("a.jsonl", f'{{"id": "{url}", "text": "Go.", "links": [{{"to": "{url}"}}]}}')
    (item,) = read("a.xml", f'<rss version="2.0"><item><link>{url}</link></item></rss>')
    assert row.id == row.meta["links"][0]["to"] == item.id == item.meta["link"]
    assert (item.id, item.link) == ("https://a.example/1", url)
