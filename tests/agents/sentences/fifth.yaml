- title: Jury service
  passage: Employees called for jury service keep their full salary for up to 10 days. Send the court summons to HR within 5 days of receiving it. Any allowance paid by the court need not be returned.
  faithful:
    - You continue to be paid in full for a maximum of 10 days of jury service.
    - Forward the summons to HR no later than five days after you get it.
    - You don't have to hand back any allowance from the court.
    - HR needs the court summons within 5 days.
    - During jury service your full salary is maintained for up to ten days.
  figure: [Employees called for jury service keep their full salary for up to 20 days.]
  negation: [Any allowance paid by the court must be returned.]
  citation: [Send the court summons to HR within 5 days.]
  invention: [Travel to the court is paid by the company., Send the court summons to the legal team.]
- title: Forklifts
  passage: Only certified operators may drive a forklift. The speed limit inside the warehouse is 8 km/h. Inspect the brakes and the horn before every shift. Passengers are never allowed.
  faithful:
    - Forklifts may only be driven by certified operators.
    - Inside the warehouse you must not go faster than 8 km/h.
    - The brakes and horn should be checked before each shift starts.
    - Passengers are not permitted on a forklift.
    - Before every shift, test the horn and the brakes.
  figure: [The speed limit inside the warehouse is 18 km/h.]
  negation: [Passengers are allowed., There is no speed limit inside the warehouse.]
  citation: [Only certified operators may drive a forklift.]
  invention: [Inspect the tyres and the mirrors before every shift.]
- title: Share plan
  passage: Options vest over 4 years, with 25% vesting after the first year. Leavers have 90 days to exercise vested options. Unvested options lapse on the last day of employment.
  faithful:
    - Your options vest across a four-year period.
    - After the first year, 25% of the options vest.
    - If you leave, you get 90 days to exercise the options that have vested.
    - Unvested options are forfeited on your final day of employment.
    - The exercise window for leavers is 90 days.
  figure: [Leavers have 30 days to exercise vested options., "Options vest over 4 years, with 50% vesting after the first year."]
  negation: [Unvested options do not lapse.]
  citation: [Options vest over 4 years.]
  invention: [Options can be sold to colleagues.]
- title: Error 503
  passage: Error 503 appears when the scanner glass is dirty. Wipe the glass with a lint-free cloth and restart the scanner. Do not use solvents. If the error persists, the lamp must be replaced by a technician.
  faithful:
    - You see error 503 because the scanner's glass is dirty.
    - Clean the glass using a lint-free cloth, then reboot the scanner.
    - Solvents should not be used.
    - A technician has to replace the lamp if the error keeps appearing.
    - Dirty glass is what causes error 503.
  figure: [Error 305 appears when the scanner glass is dirty.]
  negation: [Use solvents.]
  citation: [Wipe the glass with a lint-free cloth.]
  invention: [Wipe the glass with a paper towel., Update the firmware and restart the scanner.]
- title: Overtime
  passage: Overtime must be approved by a manager in advance. Weekday overtime is paid at 150% and weekend overtime at 200%. Nobody may work more than 36 hours of overtime in a month.
  faithful:
    - You need your manager's approval before working overtime.
    - Overtime at the weekend pays 200%.
    - The overtime rate on weekdays is 150%.
    - Overtime is capped at 36 hours a month.
    - A manager has to sign off on overtime beforehand.
  figure: [Weekday overtime is paid at 200%., Nobody may work more than 63 hours of overtime in a month.]
  negation: [Overtime does not need to be approved in advance.]
  citation: [Overtime must be approved by a manager in advance.]
  invention: [Overtime can be exchanged for extra holiday.]
- title: Whistleblowing
  passage: Concerns can be raised anonymously through the ethics hotline. The audit committee acknowledges each report within 7 days. Retaliation against a reporter is prohibited and leads to dismissal.
  faithful:
    - You can use the ethics hotline to raise a concern anonymously.
    - Every report is acknowledged by the audit committee within seven days.
    - Retaliating against a reporter is not allowed.
    - Anonymous reports are possible via the ethics hotline.
    - The audit committee will confirm receipt of your report within 7 days.
  figure: [The audit committee acknowledges each report within 17 days.]
  negation: [Concerns cannot be raised anonymously., Retaliation against a reporter is permitted.]
  citation: [Concerns can be raised anonymously.]
  invention: [Reporters receive a cash reward.]
- title: Phones
  passage: Company phones are replaced every 3 years. A lost phone must be reported to IT within 2 hours. Roaming outside the EU requires approval from Finance. Personal calls are allowed in moderation.
  faithful:
    - You get a replacement company phone every three years.
    - If you lose your phone, notify IT within 2 hours.
    - Finance must approve roaming outside the EU.
    - Moderate personal calls are permitted.
    - To roam outside the EU, you need permission from Finance.
  figure: [Company phones are replaced every 2 years.]
  negation: [Personal calls are not allowed.]
  citation: [A lost phone must be reported to IT within 2 hours.]
  invention: [Old phones may be kept by the employee., A lost phone must be reported to the police.]
- title: Hotels
  passage: The nightly hotel limit is $250 in New York and $180 in other cities. Breakfast is included in the limit. Minibar charges are not reimbursed.
  faithful:
    - In New York you can spend up to $250 a night on a hotel.
    - For other cities the limit is $180 per night.
    - The limit includes breakfast.
    - The company won't reimburse minibar charges.
    - Minibar costs cannot be claimed.
  figure: [The nightly hotel limit is $180 in New York., The nightly hotel limit is $350 in New York.]
  negation: [Breakfast is not included in the limit.]
  citation: [Minibar charges are not reimbursed.]
  invention: [Laundry is reimbursed on long trips.]
- title: Sabbatical
  passage: After 7 years of service an employee may take an unpaid sabbatical of up to 6 months. Apply to the department head 3 months ahead. Health insurance continues during the sabbatical.
  faithful:
    - Once you have 7 years of service, you are eligible for an unpaid sabbatical.
    - A sabbatical can last up to six months.
    - Submit your application to the department head three months in advance.
    - You keep your health insurance while on sabbatical.
    - The sabbatical is not paid.
  figure: [After 5 years of service an employee may take a sabbatical.]
  negation: [Health insurance does not continue during the sabbatical., The sabbatical is paid.]
  citation: [Health insurance continues during the sabbatical.]
  invention: [The company car may be kept during the sabbatical.]
- title: Code review
  passage: Every change needs approval from 2 reviewers before it is merged. Authors must not approve their own changes. Emergency fixes may be merged first and reviewed within 24 hours.
  faithful:
    - Two reviewers have to approve each change before merging.
    - You cannot approve your own change.
    - An emergency fix can be merged first, provided that it is reviewed within 24 hours.
    - Before a change is merged, it requires 2 reviewer approvals.
    - For emergency fixes, the review can happen within 24 hours of the merge.
  figure: [Every change needs approval from 3 reviewers.]
  negation: [Authors may approve their own changes.]
  citation: [Authors must not approve their own changes.]
  invention: [Changes may not be merged on Fridays., Reviewers are chosen by lottery.]
- title: 工服
  passage: 公司每年为一线员工发放2套工作服。上班期间必须穿着工作服。工作服丢失的，按每套120元赔偿。离职时无需退还。
  faithful:
    - 一线员工每年可以领到两套工作服。
    - 上班的时候一定要穿工作服。
    - 如果把工作服弄丢了，每套要赔120元。
    - 离职的时候不用归还工作服。
    - 丢失工作服的赔偿标准是每套120元。
  figure: [公司每年为一线员工发放4套工作服。]
  negation: [离职时需要退还工作服。]
  citation: [上班期间必须穿着工作服。]
  invention: [工作服由公司统一干洗。, 公司每年为一线员工发放2双皮鞋。]
- title: 招待费
  passage: 业务招待须事先报分管副总批准，人均标准不超过200元。陪同人数不得多于客人人数。工作日午餐禁止饮酒。
  faithful:
    - 业务招待要提前得到分管副总的批准。
    - 招待的人均标准最高为200元。
    - 陪同的人数不能超过客人的人数。
    - 工作日的午餐不许喝酒。
    - 每人的招待标准应控制在200元以内。
  figure: [业务招待人均标准不超过300元。, 业务招待人均标准不低于200元。]
  negation: [工作日午餐可以饮酒。]
  citation: [陪同人数不得多于客人人数。]
  invention: [招待客户时可以赠送香烟。]
- title: 转正
  passage: 试用期满前15天，员工应提交转正申请。部门负责人在5个工作日内完成评估。评估不合格的，公司可以解除劳动合同。
  faithful:
    - 员工需要在试用期结束前15天递交转正申请。
    - 评估由部门负责人在五个工作日之内完成。
    - 如果评估不合格，公司有权解除劳动合同。
    - 转正申请应当在试用期满前15天提出。
    - 部门负责人要在5个工作日内做完评估。
  figure: [试用期满前30天，员工应提交转正申请。]
  negation: [员工不需要提交转正申请。, 评估不合格的，公司不得解除劳动合同。]
  citation: [部门负责人在5个工作日内完成评估。]
  invention: [转正后工资自动上涨。]
- title: 故障 L02
  passage: L02表示液压油位过低，可能是油管接头渗漏。应先停机并紧固接头，再补充46号液压油至上刻度线。严禁带压拆卸油管。
  faithful:
    - 报L02是因为液压油的油位太低。
    - 原因可能是油管的接头在渗漏。
    - 先把机器停下来并拧紧接头，然后加46号液压油到上刻度线。
    - 不得在带压状态下拆卸油管。
    - 液压油需要补充到上刻度线。
  figure: [应补充32号液压油至上刻度线。]
  negation: [可以带压拆卸油管。]
  citation: [L02表示液压油位过低。]
  invention: [应更换液压泵的密封圈。, 可以用食用油临时代替。]
- title: 探亲假
  passage: 工作满1年且与配偶分居两地的员工，每年可享受探亲假20天。往返路费按火车硬卧标准报销。探亲假不得分次使用。
  faithful:
    - 工作满一年、和配偶两地分居的员工，每年有20天探亲假。
    - 来回的路费可以按照火车硬卧的标准报销。
    - 探亲假不能分开使用。
    - 探亲假的天数是每年二十天。
    - 报销往返路费时，以火车硬卧为标准。
  figure: [每年可享受探亲假30天。, 工作满3年的员工每年可享受探亲假20天。]
  negation: [探亲假可以分次使用。]
  citation: [往返路费按火车硬卧标准报销。]
  invention: [往返路费按飞机头等舱标准报销。]
- title: 数据备份
  passage: 生产数据库每天凌晨2点全量备份，备份文件保留30天。每季度进行一次恢复演练。备份文件不得存放在个人电脑上。
  faithful:
    - 生产数据库会在每天凌晨2点做全量备份。
    - 备份文件的保存期限是30天。
    - 恢复演练每个季度开展一次。
    - 禁止把备份文件存到个人电脑里。
    - 备份文件会被保留三十天。
  figure: [备份文件保留90天。]
  negation: [备份文件可以存放在个人电脑上。, 不进行恢复演练。]
  citation: [备份文件保留30天。]
  invention: [备份文件应刻录成光盘。]
- title: 供应商准入
  passage: 新供应商须提供营业执照和近2年的财务报表。质量部现场审核合格后方可列入合格供应商名录。连续3批来料不合格的，取消供货资格。
  faithful:
    - 新的供应商需要提交营业执照以及最近两年的财务报表。
    - 只有通过质量部的现场审核，才能列入合格供应商名录。
    - 来料连续三批不合格，供货资格会被取消。
    - 现场审核由质量部负责。
    - 营业执照是新供应商必须提供的材料。
  figure: [连续5批来料不合格的，取消供货资格。]
  negation: [新供应商无须提供营业执照。]
  citation: [连续3批来料不合格的，取消供货资格。]
  invention: [新供应商须缴纳保证金。, 新供应商须提供法人的身份证。]
- title: 班车
  passage: 班车每个工作日7:40从地铁站发车，18:20从公司返回。员工凭工牌免费乘坐。法定节假日班车停运。
  faithful:
    - 工作日早上7:40，班车从地铁站出发。
    - 班车18:20从公司开回。
    - 员工出示工牌就可以免费坐班车。
    - 遇到法定节假日，班车会停运。
    - 乘坐班车是免费的，凭工牌即可。
  figure: [班车每个工作日8:40从地铁站发车。, 班车18:50从公司返回。]
  negation: [法定节假日班车不停运。]
  citation: [员工凭工牌免费乘坐班车。]
  invention: [员工家属也可以免费乘坐。]
- title: 专利奖励
  passage: 发明专利获得授权的，奖励发明人1万元；实用新型专利奖励3000元。多名发明人按贡献比例分配。职务发明的专利权归公司所有。
  faithful:
    - 发明专利授权以后，发明人能拿到1万元奖励。
    - 实用新型专利的奖励金额为3000元。
    - 有多个发明人时，按照各自的贡献比例来分配。
    - 职务发明的专利权属于公司。
    - 公司对获得授权的发明专利奖励一万元。
  figure: [实用新型专利奖励1万元。]
  negation: [职务发明的专利权不归公司所有。, 实用新型专利没有奖励。]
  citation: [实用新型专利奖励3000元。]
  invention: [发表论文的员工也有奖励。]
- title: 门禁
  passage: 机房实行门禁管理，仅限运维人员进入。外来人员须由运维人员全程陪同并登记。门禁卡不得转借他人，遗失应在24小时内挂失。
  faithful:
    - 只有运维人员才可以进机房。
    - 外来人员需要登记，并且全程有运维人员陪同。
    - 不能把门禁卡借给别人。
    - 门禁卡丢了，要在24小时之内挂失。
    - 门禁卡遗失后的挂失时限为24小时。
  figure: [门禁卡遗失应在48小时内挂失。]
  negation: [门禁卡可以转借他人。]
  citation: [门禁卡不得转借他人。]
  invention: [进入机房须穿鞋套。, 外来人员须由保安全程陪同。]
