# Who may read what at Chenglan Technology, an invented company.
# Whatever no rule covers is open to everyone who is signed in.
access:
  - path: "hr/薪酬标准.docx"
    roles: [hr]
  - path: "finance/采购管理办法.md"
    sections: ["第六条"]
    roles: [finance]
  - path: "finance/travel-policy.pdf"
    sections: ["Executive travel"]
    roles: [executive, finance]

# The two remote work policies need no entry: each states its own effective date.
documents:
  - path: "finance/expenses-2025.docx"
    series: expenses
    effective: 2025-01-01
    kind: policy
    owner: 财务部
  - path: "finance/expenses-2026.docx"
    series: expenses
    effective: 2026-01-01
    kind: policy
    owner: 财务部
  - path: "hr/休假管理办法.md"
    owner: 人力资源部
  - path: "service/fault-codes.xlsx"
    kind: fault
    owner: Field Service

contact: "IT desk, extension 8000, helpdesk@example.com"
time_zone: Asia/Shanghai

glossary:
  差旅费: [出差费用, travel expenses]
  年假: [年休假, annual leave]
  星桥计划: [Starbridge]
