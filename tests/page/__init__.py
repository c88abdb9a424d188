"""A package, so that its fixtures end with it: Playwright's event loop would stop other tests from running one."""
