- title: Parking
  passage: Parking permits cost £30 a month and are issued by Facilities in order of application. Visitors may park free of charge in bays 1 to 6. Vehicles left overnight without a permit will be towed.
  faithful:
    - A parking permit is £30 monthly.
    - Facilities hands out permits in the order that people apply.
    - Visitors don't pay to park in bays 1 to 6.
    - If you leave your vehicle overnight and have no permit, it will be towed away.
    - The monthly price of a permit is thirty pounds.
  figure: [Parking permits cost £35 a month.]
  negation: [Visitors may not park in bays 1 to 6.]
  citation: [Parking permits cost £30 a month.]
  invention: [Electric cars can be charged for free in the car park., Parking permits are issued by Reception.]
- title: Probation
  passage: New hires serve a probation period of 6 months. The line manager holds a review at the end of the third month. Probation may be extended once, by no more than 3 months, with the agreement of HR.
  faithful:
    - Probation lasts six months for newly hired staff.
    - Your line manager will conduct a review when the third month ends.
    - If HR agrees, probation can be prolonged by up to 3 months.
    - New joiners are on probation for their first 6 months.
    - An extension of probation requires HR's consent and cannot exceed 3 months.
  figure: [New hires serve a probation period of 3 months., Probation may be extended by up to 6 months.]
  negation: [Probation cannot be extended.]
  citation: [The line manager holds a review at the end of the third month.]
  invention: [New hires receive a bonus when they pass probation.]
- title: Passwords
  passage: Passwords must contain at least 14 characters and must be changed every 180 days. Do not reuse any of your last 5 passwords. Sharing a password with anyone, including IT staff, is prohibited.
  faithful:
    - Your password needs to be 14 characters or longer.
    - You have to change your password once every 180 days.
    - You can't reuse your previous five passwords.
    - Never share your password, not even with IT staff.
    - The minimum password length is 14 characters.
  figure: [Passwords must be changed every 90 days.]
  negation: [You may share your password with IT staff., Passwords do not need to be changed.]
  citation: [Passwords must contain at least 14 characters.]
  invention: [Passwords must contain a special symbol.]
- title: Fault F22
  passage: "F22: the drum does not drain. The usual cause is a blocked pump filter. Unplug the machine, unscrew the filter cap and remove any debris. If the code returns, replace the drain pump."
  faithful:
    - F22 means that the drum is not draining.
    - This usually happens because the pump filter is clogged.
    - First disconnect the machine, then unscrew the cap of the filter and clear out the debris.
    - Should the code come back, the drain pump needs replacing.
    - A blocked pump filter is the most common reason for F22.
  figure: [F23 means that the drum does not drain.]
  negation: [Do not unplug the machine.]
  citation: [The usual cause is a blocked pump filter.]
  invention: ["If the code returns, replace the control board.", Pour hot water into the drum to dissolve the blockage.]
- title: Flights
  passage: Flights shorter than 6 hours must be booked in economy class. Business class is allowed for longer flights if a vice president approves. Tickets should be bought at least 14 days before departure through the travel portal.
  faithful:
    - For flights under 6 hours, you have to fly economy.
    - On longer flights you may travel in business class with a vice president's approval.
    - Buy your tickets on the travel portal no fewer than 14 days ahead of departure.
    - Economy class is mandatory when the flight takes less than six hours.
    - You should use the travel portal to purchase tickets.
  figure: [Flights shorter than 8 hours must be booked in economy class.]
  negation: [Business class is not allowed for longer flights., Business class is allowed without approval.]
  citation: [Tickets should be bought at least 14 days before departure.]
  invention: [Employees may keep the air miles that they earn.]
- title: Parental leave
  passage: Birth parents receive 18 weeks of leave at full pay. Other parents receive 6 weeks, which must be taken within the child's first year. Notify your manager 8 weeks before the leave starts.
  faithful:
    - Birth parents are entitled to 18 weeks of fully paid leave.
    - Other parents get six weeks and need to use them during the first year of the child's life.
    - Let your manager know 8 weeks before your leave begins.
    - The company offers birth parents eighteen weeks off on full pay.
    - You need to give your manager 8 weeks' notice of the leave.
  figure: [Other parents receive 18 weeks of leave., Notify your manager 8 days before the leave starts.]
  negation: [Birth parents receive 18 weeks of unpaid leave.]
  citation: [Birth parents receive 18 weeks of leave at full pay.]
  invention: [Grandparents receive 6 weeks of leave.]
- title: Records
  passage: Contracts are kept for 10 years after they expire, and invoices for 7 years. Paper records are stored in the basement archive. Records under legal hold must not be destroyed.
  faithful:
    - Invoices have to be retained for seven years.
    - Once a contract expires, it is kept for another 10 years.
    - The basement archive holds the paper records.
    - You may not destroy records that are subject to a legal hold.
    - The retention period for invoices is 7 years.
  figure: [Invoices are kept for 10 years.]
  negation: [Records under legal hold may be destroyed.]
  citation: [Paper records are stored in the basement archive.]
  invention: [Paper records are scanned and stored in the cloud., The auditor checks the archive every spring.]
- title: Referral bonus
  passage: An employee who refers a successful candidate receives $2,000 after the new hire completes 90 days. Recruiters and hiring managers are not eligible. The bonus is paid with the next salary and is taxed.
  faithful:
    - You earn $2,000 for a successful referral once the new hire has completed 90 days.
    - Hiring managers and recruiters cannot get the bonus.
    - The bonus comes with your next salary payment.
    - The referral bonus is subject to tax.
    - Recruiters do not qualify for the referral bonus.
  figure: ["An employee who refers a successful candidate receives $3,000."]
  negation: [Recruiters are eligible., The bonus is not taxed.]
  citation: [The bonus is paid with the next salary.]
  invention: [The bonus is doubled for engineering candidates.]
- title: Visitors
  passage: Visitors must sign in at reception and wear a badge at all times. The host escorts them throughout the visit. Photography is not permitted in the laboratory.
  faithful:
    - All guests have to sign in at the reception desk.
    - Visitors need to keep a badge on for the whole time.
    - Visitors are accompanied by their host during the entire visit.
    - Taking photos in the laboratory is forbidden.
    - You can't take photographs in the lab.
  figure: [Visitors must sign in 24 hours in advance.]
  negation: [Photography is permitted in the laboratory., Visitors do not have to wear a badge.]
  citation: [The host escorts visitors throughout the visit.]
  invention: [Visitors must show a passport at reception.]
- title: On call
  passage: Engineers on call must acknowledge an alert within 15 minutes. Each on-call week pays a supplement of €250. Nobody may be on call for two weeks in a row.
  faithful:
    - When you are on call, you have 15 minutes to acknowledge an alert.
    - You get an extra €250 for every week on call.
    - No one can be on call for two consecutive weeks.
    - Alerts need to be acknowledged by the on-call engineer within fifteen minutes.
    - The on-call supplement amounts to 250 euros per week.
  figure: [Engineers on call must acknowledge an alert within 15 hours., Each on-call week pays a supplement of €520.]
  negation: [Engineers may be on call for two weeks in a row.]
  citation: [Each on-call week pays a supplement of €250.]
  invention: [Engineers on call are given a company phone.]
- title: 借款管理
  passage: 员工因公借款须填写借款单，单次不得超过2万元。借款应在出差结束后10个工作日内核销。前款未清的，不得再次借款。
  faithful:
    - 因公借款每次最多2万元。
    - 办理因公借款时，需要先填一张借款单。
    - 出差回来后，要在10个工作日之内把借款核销。
    - 之前的借款没有结清，就不能再借。
    - 单笔借款的额度上限是20000元。
  figure: [因公借款单次不得超过5万元。, 借款应在出差结束后10个月内核销。]
  negation: [前款未清的，可以再次借款。]
  citation: [员工因公借款须填写借款单。]
  invention: [逾期未核销的借款按日收取利息。]
- title: 宿舍管理
  passage: 员工宿舍每月收取住宿费300元，水电费据实分摊。宿舍内禁止使用电磁炉等大功率电器。访客须在22:00前离开。
  faithful:
    - 住员工宿舍每个月要交300元住宿费。
    - 水电费按照实际用量分摊。
    - 电磁炉这类大功率电器不能在宿舍里用。
    - 来访的客人必须在22:00之前离开宿舍。
    - 宿舍的收费标准为每月三百元。
  figure: [访客须在23:00前离开。]
  negation: [宿舍内可以使用电磁炉。]
  citation: [员工宿舍每月收取住宿费300元。]
  invention: [宿舍提供免费的洗衣服务。, 水电费由公司承担。]
- title: 印章管理
  passage: 使用公章须经总经理批准，并在用印登记簿上登记。公章不得带出公司；确需外带的，应由两人同行。严禁在空白纸张上盖章。
  faithful:
    - 盖公章之前要得到总经理的同意。
    - 用章时需要在用印登记簿上做好登记。
    - 不允许在空白的纸上盖章。
    - 确实需要把公章带出去的话，必须两个人一起去。
    - 公章的使用由总经理审批。
  figure: [确需外带公章的，应由三人同行。]
  negation: [使用公章无需总经理批准。, 可以在空白纸张上盖章。]
  citation: [使用公章须经总经理批准。]
  invention: [使用公章须经财务总监批准。]
- title: 故障 H05
  passage: 故障代码H05表示冷却水流量不足，多因过滤器堵塞或水泵故障。先关闭进水阀，再清洗过滤器。清洗后仍报警的，请联系设备科更换水泵。
  faithful:
    - H05的意思是冷却水的流量不够。
    - 常见原因是过滤器堵了，或者水泵出了故障。
    - 应当先把进水阀关掉，然后对过滤器进行清洗。
    - 如果洗完还是报警，就找设备科换水泵。
    - 过滤器堵塞可能会引发H05报警。
  figure: [故障代码H50表示冷却水流量不足。]
  negation: [不要关闭进水阀。]
  citation: [先关闭进水阀，再清洗过滤器。]
  invention: [清洗后仍报警的，请更换主板。, 每周应添加一次防冻液。]
- title: 培训
  passage: 新员工入职后30天内须完成安全培训，考试成绩80分以上为合格。不合格者可补考一次。未通过培训的员工不得独立上岗。
  faithful:
    - 新人要在入职30天内完成安全培训。
    - 考试达到80分才算合格。
    - 考试没有合格的话，还有一次补考的机会。
    - 培训没通过就不能单独上岗。
    - 安全培训考试的及格线是80分。
  figure: [考试成绩60分以上为合格。, 不合格者可补考两次。]
  negation: [未通过培训的员工可以独立上岗。]
  citation: [新员工入职后30天内须完成安全培训。]
  invention: [补考费用由员工自己承担。]
- title: 通讯补贴
  passage: 销售人员每月通讯补贴为200元，其他员工为80元，随工资发放。已配发公司手机的员工不再享受通讯补贴。当月请假超过15天的，补贴减半。
  faithful:
    - 做销售的员工每个月能领200元通讯补贴。
    - 其他员工的通讯补贴是每月80元。
    - 通讯补贴和工资一起发。
    - 公司已经给配了手机的，就没有通讯补贴了。
    - 一个月里请假多于15天，补贴会减半。
  figure: [销售人员每月通讯补贴为80元。]
  negation: [已配发公司手机的员工也享受通讯补贴。]
  citation: [销售人员每月通讯补贴为200元。]
  invention: [通讯补贴需要凭话费发票报销。, 实习生每月通讯补贴为80元。]
- title: 退货
  passage: 客户自签收之日起7天内可以申请无理由退货，商品须保持完好。定制商品不支持退货。退款将在验收后3个工作日内原路退回。
  faithful:
    - 签收后7天之内，顾客都能申请无理由退货。
    - 退货的商品必须是完好的。
    - 定制的产品不能退货。
    - 验收完成后，退款会在三个工作日内按原路返还。
    - 无理由退货的期限是签收后七天。
  figure: [客户自签收之日起15天内可以申请无理由退货。]
  negation: [定制商品支持退货。, 退货商品不必保持完好。]
  citation: [定制商品不支持退货。]
  invention: [退货运费由商家承担。]
- title: 加班餐补
  passage: 工作日加班至20:00以后的，可领取餐补25元；加班至22:00以后的，可报销打车费。加班须事先在系统中申请，未经批准的不计为加班。
  faithful:
    - 工作日加班到20:00以后，有25元的餐补。
    - 如果加班到22:00之后，打车的费用可以报销。
    - 加班前要先在系统里提交申请。
    - 没有获得批准的，不算加班。
    - 晚于22:00下班的加班员工能够报销打车费。
  figure: [工作日加班至20:00以后的，可领取餐补50元。, 加班至20:00以后的，可报销打车费。]
  negation: [加班无需事先申请。]
  citation: [加班须事先在系统中申请。]
  invention: [周末加班可以获得双倍工资。]
- title: 消防
  passage: 灭火器每月检查一次，由行政部负责。消防通道内不得堆放任何物品。发生火灾时应走楼梯疏散，禁止乘坐电梯。
  faithful:
    - 行政部每个月都要对灭火器做一次检查。
    - 任何东西都不能堆在消防通道里。
    - 着火时要从楼梯撤离。
    - 遇到火灾，千万不要坐电梯。
    - 检查灭火器是行政部的职责。
  figure: [灭火器每月检查两次。]
  negation: [发生火灾时可以乘坐电梯。]
  citation: [消防通道内不得堆放任何物品。]
  invention: [灭火器由保安队负责检查。, 公司每年组织消防演习。]
- title: 合同审批
  passage: 金额50万元以下的合同由部门总监审批，超过50万元的由总经理审批。所有合同签署前必须经法务部审核。合同原件应在签署后5日内交档案室保管。
  faithful:
    - 超过50万元的合同需要总经理来批。
    - 不超过50万元的合同，部门总监审批即可。
    - 每份合同都要先让法务部审核，然后才能签。
    - 签完合同后5天内，要把原件送到档案室。
    - 合同的原件由档案室负责保存。
  figure: [超过100万元的合同由总经理审批。, 超过50万元的合同由部门总监审批。]
  negation: [合同签署前不需要法务部审核。]
  citation: [所有合同签署前必须经法务部审核。]
  invention: [合同签署后应当到公证处办理公证。]
