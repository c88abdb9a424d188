# Model-labelled sentences on which the check of written answers was tuned: 100 faithful and 100 not.
# Passages come in pairs on one topic. A sentence cites its own passage, but a `citation` cites the other of the pair.
- title: Parental leave
  passage: An employee with at least 12 months of service is entitled to 16 weeks of paid parental leave. The leave must begin within 6 months of the birth and cannot be split into more than two periods.
  faithful:
    - Employees who have worked for at least 12 months get 16 weeks of paid parental leave.
    - You can take sixteen weeks of paid parental leave once you have 12 months of service.
    - Parental leave has to start within 6 months of the birth.
    - You may split the leave into at most two periods.
    - 工作满12个月的员工可享受16周带薪育儿假。
  figure: [Employees with 12 months of service get 18 weeks of paid parental leave., The leave must begin within 6 weeks of the birth.]
  negation: [An employee with at least 12 months of service is not entitled to paid parental leave.]
  citation: [The leave must begin within 6 months of the birth.]
  invention: ["Parental leave lasts 16 weeks, and the company also contributes to nursery fees."]
- title: Bereavement leave
  passage: An employee may take 5 days of paid leave on the death of a spouse, parent or child, and 2 days on the death of a grandparent. No certificate is required.
  faithful:
    - You can take 5 days of paid leave if your spouse, parent or child dies.
    - For the death of a grandparent, the leave is 2 days.
    - You do not need to provide a certificate.
    - Five paid days are available when a parent dies, and two days for a grandparent.
    - Bereavement leave does not require a certificate.
  figure: [You may take 5 days on the death of a grandparent.]
  negation: [A certificate is required., You must provide a certificate.]
  citation: [An employee may take 5 days of paid leave on the death of a spouse.]
  invention: [An employee may take 2 days of paid leave on the death of a pet.]
- title: Hotels
  passage: Hotel costs are reimbursed up to $220 per night in New York and $150 per night elsewhere. Minibar charges and laundry are not reimbursed. A stay above the limit needs the written approval of a director.
  faithful:
    - In New York you can claim up to $220 a night for a hotel.
    - The hotel limit is 220 dollars per night in New York, and 150 dollars elsewhere.
    - The company will not reimburse minibar or laundry charges.
    - If your stay costs more than the limit, a director has to approve it in writing.
    - Laundry cannot be claimed.
  figure: [Hotel costs are reimbursed up to $150 per night in New York., Hotels are reimbursed up to €220 per night in New York.]
  negation: [Minibar charges and laundry are reimbursed.]
  citation: [Minibar charges are not reimbursed.]
  invention: [A stay above the limit needs the written approval of the CFO.]
- title: Meals
  passage: The meal allowance is $60 for each full day of travel. Alcohol is never reimbursed. Receipts must be submitted within 30 days of the end of the trip.
  faithful:
    - You receive a meal allowance of $60 per full travel day.
    - Alcohol is not reimbursable.
    - Submit your receipts no later than 30 days after the trip ends.
    - According to the policy, each full day of travel comes with a $60 allowance for meals.
    - You have 30 days from the end of the trip to hand in receipts.
  figure: [Receipts must be submitted within 30 working days of the end of the trip.]
  negation: [Alcohol can be reimbursed., 酒水可以报销。]
  citation: [The meal allowance is $60 for each full day of travel.]
  invention: [Tips for waiters are covered by the meal allowance.]
- title: Passwords
  passage: Passwords must be at least 14 characters long and must not be reused across systems. An account is locked for 15 minutes after 5 failed sign-in attempts. Staff must never share a password, even with the IT desk.
  faithful:
    - Your password needs a minimum of 14 characters.
    - Do not reuse a password across different systems.
    - After five failed sign-in attempts, the account is locked for 15 minutes.
    - You should never share your password, not even with the IT desk.
    - 连续5次登录失败后，账号会被锁定15分钟。
  figure: [Passwords must be at most 14 characters long., An account is locked for 5 minutes after 15 failed sign-in attempts.]
  negation: [Staff may share a password with the IT desk.]
  citation: [Passwords must not be reused across systems.]
  invention: [Passwords must include a symbol and an upper-case letter.]
- title: Lost devices
  passage: Report a lost or stolen laptop to the security team within 2 hours. The security team wipes the device remotely and issues a replacement within 3 working days. Employees are not charged for the first loss.
  faithful:
    - If your laptop is lost or stolen, tell the security team within two hours.
    - The device is wiped remotely by the security team.
    - You will get a replacement within 3 business days.
    - There is no charge for the first loss.
    - A stolen laptop must be reported to security within 2 hours, and they will remotely wipe it.
  figure: [Report a lost laptop to the security team within 24 hours.]
  negation: [Employees are charged for the first loss.]
  citation: [The security team wipes the device remotely.]
  invention: [Report a stolen laptop to the police., The security team wipes the device remotely and restores your files from a backup.]
- title: "Fault F-31: paper feed"
  passage: "Cause: the pickup roller is worn or dusty. Switch off the printer before opening the rear cover. Clean the roller with a dry cloth; do not use alcohol. If the fault returns, replace the roller with part PR-220."
  faithful:
    - F-31 is caused by a worn or dusty pickup roller.
    - Turn the printer off before you open the rear cover.
    - Use a dry cloth to clean the roller, and do not use alcohol.
    - Should the fault come back, replace the roller with part PR-220.
    - The roller should be cleaned with a dry cloth.
  figure: ["If the fault returns, replace the roller with part PR-202."]
  negation: [Clean the roller with alcohol., Switch off the printer after opening the rear cover.]
  citation: [The pickup roller is worn or dusty.]
  invention: [Clean the roller with a wet cloth.]
- title: "Fault F-44: fuser overheating"
  passage: The fuser has exceeded 210 °C. Unplug the printer and let it cool for 20 minutes. Check that the side vents are not blocked. Only a certified technician may replace the fuser.
  faithful:
    - Fault F-44 means that the fuser has gone above 210 °C.
    - Unplug the printer and wait 20 minutes for it to cool down.
    - Make sure the side vents aren't blocked.
    - The fuser may only be replaced by a certified technician.
    - Let the printer cool for twenty minutes after unplugging it.
  figure: [Unplug the printer and let it cool for 10 minutes., 拔掉打印机电源，冷却30分钟。]
  negation: [A certified technician may not replace the fuser.]
  citation: [Check that the side vents are not blocked.]
  invention: [Any employee may replace the fuser.]
- title: Remote work
  passage: From 1 March 2026, employees may work remotely up to 3 days a week with their manager's agreement. Employees on probation are not eligible. Working from another country is prohibited unless Legal has approved it.
  faithful:
    - You can work remotely for up to three days per week if your manager agrees.
    - Starting on March 1, 2026, remote work is allowed for up to 3 days a week with your manager's agreement.
    - Staff who are still on probation cannot work remotely.
    - You may not work from another country unless Legal approves.
    - Employees on probation are ineligible for remote work.
  figure: ["From 1 May 2026, employees may work remotely up to 3 days a week."]
  negation: [Employees on probation are eligible., Working from another country is allowed.]
  citation: [Employees on probation are not eligible.]
  invention: [Employees may work remotely on Mondays and Fridays.]
- title: Home office equipment
  passage: The company lends each remote employee a monitor and a keyboard, and pays a one-time allowance of $400 for a desk and chair. Internet bills are not covered. Equipment must be returned within 10 days of leaving the company.
  faithful:
    - Remote employees can borrow a monitor and a keyboard from the company.
    - There is a one-time $400 allowance for a desk and a chair.
    - The company does not cover internet bills.
    - When you leave the company, return the equipment within 10 days.
    - You get $400, paid one time, towards a desk and chair.
  figure: [The company pays a one-time allowance of $4000 for a desk and chair.]
  negation: [Internet bills are covered.]
  citation: [Equipment must be returned within 10 days of leaving the company.]
  invention: ["The company lends each remote employee a monitor, a keyboard and a printer.", The company pays a monthly allowance of $400 for a desk and chair.]
- title: 加班管理
  passage: 工作日加班按工资的150%支付加班费，休息日加班按200%支付，法定节假日加班按300%支付。每月加班不得超过36小时。未经批准的加班不计发加班费。
  faithful:
    - 休息日加班的加班费是工资的200%。
    - 在法定节假日加班，可以拿到300%的加班费。
    - 每个月加班最多36小时。
    - 没有经过批准的加班是没有加班费的。
    - Overtime on a rest day is paid at 200% of wages.
  figure: [休息日加班按300%支付加班费。, 每月加班不得超过三十小时。]
  negation: [未经批准的加班也计发加班费。]
  citation: [每月加班不得超过36小时。]
  invention: [加班到晚上的员工可以报销打车费用。]
- title: 调休
  passage: 休息日加班的，可以在六个月内安排调休，逾期不再补休。调休应提前2个工作日向直属主管申请。法定节假日加班不能以调休代替加班费。
  faithful:
    - 休息日加班后，可在6个月内调休。
    - 想要调休，需要提前两个工作日向直属主管提出申请。
    - 法定节假日的加班不可以用调休来代替加班费。
    - 调休要在六个月内安排，过期就不能再补休了。
    - 申请调休请找直属主管，并提前2个工作日。
  figure: [休息日加班的，可以在三个月内安排调休。]
  negation: [法定节假日加班可以用调休代替加班费。, Overtime on public holidays can be replaced by time off instead of overtime pay.]
  citation: [调休应提前2个工作日向直属主管申请。]
  invention: [调休应提前2个工作日向人力资源部申请。]
- title: 住宿标准
  passage: 出差住宿费标准为：一线城市每晚不超过650元，其他城市每晚不超过420元。超出标准的部分由个人承担。两名同性员工同行的，原则上合住一间。
  faithful:
    - 在一线城市出差，住宿费每晚最多650元。
    - 其他城市的住宿标准是每晚420元以内。
    - 超过标准的部分需要自己承担。
    - 两位同性别的员工一起出差时，原则上要合住一间。
    - 住宿费上限为一线城市每晚650元、其他城市每晚420元。
  figure: [其他城市每晚不超过650元。, 一线城市每晚不低于650元。]
  negation: [超出标准的部分不由个人承担。]
  citation: [一线城市每晚不超过650元。]
  invention: [超出标准的部分由公司承担。]
- title: 交通费
  passage: 员工出差应乘坐高铁二等座或飞机经济舱。单程超过1200公里的，可以乘坐飞机。市内交通费每天补助80元，无需提供发票。严禁报销私家车油费。
  faithful:
    - 出差时应当选择高铁二等座或者飞机经济舱。
    - 如果单程在1200公里以上，就可以坐飞机。
    - 市内交通每天有80元补助，不需要发票。
    - 私家车的油费不能报销。
    - 每天的市内交通补助为八十元。
  figure: [员工出差应乘坐高铁一等座。]
  negation: [市内交通费每天补助80元，需要提供发票。, 私家车油费可以报销。]
  citation: [市内交通费每天补助80元。]
  invention: [员工出差应乘坐飞机商务舱。]
- title: 采购审批
  passage: 单笔金额在5万元以下的采购由部门负责人审批；5万元以上的，由总经理审批，并应取得至少三家供应商的报价。禁止拆分订单规避审批。
  faithful:
    - 5万元以下的单笔采购，由部门负责人来审批。
    - 采购金额在50000元以上时，需要总经理审批。
    - 5万元以上的采购至少要有3家供应商报价。
    - 不得通过拆分订单来规避审批。
    - Splitting orders to avoid approval is prohibited.
  figure: [单笔金额在10万元以下的采购由部门负责人审批。, 5万元以上的采购由部门负责人审批。]
  negation: [允许拆分订单。]
  citation: [禁止拆分订单规避审批。]
  invention: [紧急采购可以先下单，事后再补办手续。]
- title: 供应商管理
  passage: 新供应商须通过资质审查后方可签约。采购部每年12月对供应商进行一次考核，得分低于60分的取消合作资格。员工不得收受供应商的礼金。
  faithful:
    - 新的供应商必须先通过资质审查，才能签约。
    - 供应商考核由采购部在每年12月进行。
    - 考核得分不足60分的供应商会被取消合作资格。
    - 员工禁止接受供应商给的礼金。
    - 只有通过了资质审查，新供应商才可以签约。
  figure: [得分低于70分的供应商取消合作资格。]
  negation: [新供应商无须通过资质审查即可签约。]
  citation: [员工不得收受供应商的礼金。]
  invention: [采购部每年12月对供应商进行一次考核，优秀的供应商可获得奖金。, The purchasing department holds a dinner for suppliers every year.]
- title: 故障代码 E21
  passage: 原因：切刀温度过低。处理：先断开电源，等待5分钟；然后检查加热管接线是否松动；重新上电后将温度设为180度。切勿用手触摸切刀。
  faithful:
    - E21是切刀温度太低导致的。
    - 首先断开电源，并等待五分钟。
    - 接着检查一下加热管的接线是否松动。
    - 重新上电之后，把温度设置为180度。
    - 不要用手去触摸切刀。
  figure: [重新上电后将温度设为160度。, E12的原因是切刀温度过低。]
  negation: [故障原因是切刀温度过高。]
  citation: [检查加热管接线是否松动。]
  invention: [然后更换主板并升级固件。]
- title: 故障代码 E35
  passage: 原因：光电传感器被灰尘遮挡。处理：用干布擦拭传感器镜面，按住复位键3秒。故障仍未消除的，联系设备科更换传感器，不得自行拆卸。
  faithful:
    - 出现E35是因为灰尘遮挡了光电传感器。
    - 请用干布把传感器镜面擦拭干净，再按住复位键3秒钟。
    - 如果故障还没有消除，请联系设备科更换传感器。
    - 不能自己拆卸传感器。
    - 复位键需要按住三秒。
  figure: [按住复位键10秒。]
  negation: [可以自行拆卸传感器。, 不要用干布擦拭传感器镜面。]
  citation: [用干布擦拭传感器镜面。]
  invention: [用酒精擦拭传感器镜面。]
- title: 试用期
  passage: 劳动合同期限三年以上的，试用期为六个月。试用期工资不低于转正工资的80%。试用期员工不享受年终奖，但可以参加公司培训。
  faithful:
    - 签订3年以上劳动合同的，试用期是6个月。
    - 试用期的工资至少是转正工资的百分之八十。
    - 试用期内的员工没有年终奖。
    - 员工在试用期也能参加公司的培训。
    - 試用期員工不享受年終獎。
  figure: [试用期工资不低于转正工资的90%。]
  negation: [试用期员工享受年终奖。, 试用期员工不可以参加公司培训。]
  citation: [试用期员工不享受年终奖。]
  invention: [表现优秀的员工可以提前转正。]
- title: 离职手续
  passage: 正式员工辞职应提前30日书面通知公司。离职前须完成工作交接并归还电脑和门禁卡。公司在离职后15日内办理社保转移，本规定自2026年7月1日起施行。
  faithful:
    - 正式员工如果要辞职，需提前30天以书面形式通知公司。
    - 离职之前，必须做完工作交接，并把电脑和门禁卡归还。
    - 社保转移会在离职后15天内办理。
    - 该规定从2026年7月1日开始施行。
    - 您需要在离职前归还门禁卡和电脑。
  figure: [本规定自2026年1月7日起施行。, 正式员工辞职应提前15日书面通知公司。]
  negation: [离职前不必归还电脑和门禁卡。]
  citation: [离职前须完成工作交接。]
  invention: [正式员工辞职应提前30日口头通知公司。]
