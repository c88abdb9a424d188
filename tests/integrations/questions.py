"""Questions about `corpora/`, and the documents that answer them."""

REMOTE_WORK, REMOTE_POLICY = "How many days a week may I work remotely?", "hr/remote-work-2026.md"
SALARIES, SALARY_FILE = "各职级的月薪范围是多少？", "hr/薪酬标准.docx"
