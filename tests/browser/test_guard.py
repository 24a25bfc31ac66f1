def test_uncaught_error_is_a_fault(page, page_faults):
    with page.context.expect_event("weberror"):
        page.set_content("<script>throw new Error('left uncaught')</script>")
    assert "left uncaught" in page_faults.pop()


def test_request_to_another_host_is_a_fault(page, page_faults, host, tmp_path):
    other_name = host(tmp_path).replace("127.0.0.1", "localhost")
    page.set_content(f'<img src="{other_name}picture.png">')
    assert page_faults.pop() == f"Request to another host: {other_name}picture.png"
