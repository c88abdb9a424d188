- title: Mileage
  passage: Business journeys in a private car are reimbursed at 45p per mile. The daily commute between home and the office cannot be claimed. Drivers must hold insurance that covers business use.
  faithful:
    - You can claim 45p a mile when you drive your own car on business.
    - Commuting from home to the office is not reimbursable.
    - Your insurance has to include business use.
    - The mileage rate for a private car is 45p per mile.
    - Drivers are required to have insurance covering business use.
  figure: [Business journeys in a private car are reimbursed at 55p per mile.]
  negation: [The daily commute between home and the office can be claimed.]
  citation: [Drivers must hold insurance that covers business use.]
  invention: [Speeding fines are reimbursed as well., Cyclists receive a free helmet.]
- title: Bereavement
  passage: Employees may take 5 days of paid leave on the death of a spouse, parent or child, and 2 days for a grandparent or sibling. No certificate is required. The leave must be taken within 30 days.
  faithful:
    - If your spouse, parent or child dies, you are entitled to five days of paid leave.
    - The loss of a sibling or grandparent gives you 2 days.
    - You don't need to provide a certificate.
    - Bereavement leave has to be used within 30 days.
    - Staff are granted 5 paid days after a parent's death.
  figure: [Employees may take 5 days for a grandparent or sibling., The leave must be taken within 60 days.]
  negation: [A certificate is required.]
  citation: [The leave must be taken within 30 days.]
  invention: [The company sends flowers to the family.]
- title: Software
  passage: Only software from the company catalogue may be installed on work laptops. Requests for other software go to the IT service desk, which replies within 3 working days. Licences unused for 90 days are withdrawn.
  faithful:
    - On a work laptop you can only install software that is in the company catalogue.
    - For any other software, send a request to the IT service desk.
    - The IT service desk will respond within three working days.
    - If a licence is not used for 90 days, it gets withdrawn.
    - Expect an answer from the service desk in 3 working days or less.
  figure: [Licences unused for 30 days are withdrawn.]
  negation: [Software from the company catalogue may not be installed on work laptops., Licences unused for 90 days are not withdrawn.]
  citation: [Licences unused for 90 days are withdrawn.]
  invention: [Requests for other software go to your line manager.]
- title: Alarm C4
  passage: Alarm C4 indicates that the freezer temperature has risen above -15°C. Check that the door is fully closed and the seal is clean. Do not switch the freezer off. Call Maintenance if the alarm lasts more than 20 minutes.
  faithful:
    - C4 signals that the temperature in the freezer has gone above -15°C.
    - Make sure the door is completely shut and that the seal is clean.
    - The freezer should not be turned off.
    - If the alarm goes on for longer than 20 minutes, contact Maintenance.
    - Phone Maintenance when the alarm continues beyond twenty minutes.
  figure: [Call Maintenance if the alarm lasts more than 2 hours.]
  negation: [Switch the freezer off.]
  citation: [Check that the door is fully closed.]
  invention: [Move the samples to the backup freezer., Defrost the freezer with a hair dryer.]
- title: Corporate card
  passage: The corporate card has a monthly limit of $5,000. It must not be used for personal purchases or cash withdrawals. Upload receipts within 10 days of each transaction, or the card will be suspended.
  faithful:
    - You can spend up to $5,000 a month on the corporate card.
    - Personal purchases on the card are not allowed.
    - You may not withdraw cash with the card.
    - Receipts need to be uploaded no later than 10 days after the transaction.
    - The card's limit is $5000 per month.
  figure: ["The corporate card has a weekly limit of $5,000.", Upload receipts within 15 days of each transaction.]
  negation: [The card may be used for personal purchases.]
  citation: ["The corporate card has a monthly limit of $5,000."]
  invention: [The card comes with airport lounge access.]
- title: Performance reviews
  passage: Performance reviews take place in June and December. Each employee submits a self-assessment one week beforehand. Employees who disagree with their rating may appeal to HR within 10 working days.
  faithful:
    - Reviews are held in June and in December.
    - You need to hand in a self-assessment one week before the review.
    - If you disagree with your rating, you have 10 working days to appeal to HR.
    - Ratings can be appealed to HR within ten working days.
    - Every employee completes a self-assessment ahead of the review.
  figure: [Employees may appeal to HR within 20 working days.]
  negation: [Employees who disagree with their rating may not appeal., Employees do not submit a self-assessment.]
  citation: [Performance reviews take place in June and December.]
  invention: [The top performers are promoted automatically.]
- title: Relocation
  passage: Staff who move more than 100 km at the company's request receive a relocation grant of €4,000. Temporary housing is provided for up to 8 weeks. The grant must be repaid in full by anyone who leaves within a year.
  faithful:
    - The relocation grant is €4,000 for moves of over 100 km that the company asks for.
    - You can stay in temporary housing for a maximum of eight weeks.
    - If you leave within a year, you must pay back the entire grant.
    - The company supplies temporary accommodation for up to 8 weeks.
    - Employees relocating more than 100 km at the company's request get 4,000 euros.
  figure: [Temporary housing is provided for up to 8 months.]
  negation: [The grant does not have to be repaid by anyone who leaves within a year.]
  citation: [Temporary housing is provided for up to 8 weeks.]
  invention: [School fees for children are also covered., The company arranges a visa for the spouse.]
- title: Data breaches
  passage: Report a suspected data breach to the privacy officer within 24 hours. Do not contact affected customers yourself. The privacy officer notifies the regulator within 72 hours where the law requires it.
  faithful:
    - If you suspect a data breach, tell the privacy officer within 24 hours.
    - You should not get in touch with the affected customers on your own.
    - Where legally required, the regulator is informed by the privacy officer within 72 hours.
    - Suspected breaches have to be reported within 24 hours.
    - The deadline for reporting a suspected breach to the privacy officer is 24 hours.
  figure: [Report a suspected data breach to the privacy officer within 72 hours., The privacy officer notifies the regulator within 48 hours.]
  negation: [Contact affected customers yourself.]
  citation: [Do not contact affected customers yourself.]
  invention: [Report a suspected data breach to the press office.]
- title: Meeting rooms
  passage: Meeting rooms can be booked up to 4 weeks ahead in the calendar. A booking is released if nobody arrives within 10 minutes. Food is not allowed in the boardroom.
  faithful:
    - You may reserve a meeting room in the calendar up to four weeks in advance.
    - If no one shows up within 10 minutes, the booking is released.
    - You can't bring food into the boardroom.
    - Use the calendar to book meeting rooms.
    - Food is prohibited in the boardroom.
  figure: [A booking is released if nobody arrives within 30 minutes.]
  negation: [Food is allowed in the boardroom., Meeting rooms cannot be booked in the calendar.]
  citation: [Meeting rooms can be booked up to 4 weeks ahead.]
  invention: [Each meeting room has a video screen.]
- title: Pension
  passage: The company contributes 6% of base salary to the pension plan. Employees contribute at least 3% and may change their rate each January. Contractors are excluded from the plan.
  faithful:
    - Your employer pays 6% of your base salary into the pension plan.
    - The minimum employee contribution is 3%.
    - You can adjust your contribution rate every January.
    - Contractors cannot join the plan.
    - The pension plan is not open to contractors.
  figure: [The company contributes 8% of base salary., Employees contribute at most 3%.]
  negation: [Contractors are included in the plan.]
  citation: [The company contributes 6% of base salary to the pension plan.]
  invention: [The pension can be withdrawn early to buy a house.]
- title: 车辆管理
  passage: 使用公务车须提前1天向行政部预约。驾驶人应具有3年以上驾龄。公务车不得用于私人事务，违章罚款由驾驶人自行承担。
  faithful:
    - 要用公务车的话，需要提前一天找行政部预约。
    - 驾驶人的驾龄必须达到3年以上。
    - 公务车不能拿来办私事。
    - 违章产生的罚款要驾驶人自己负担。
    - 开公务车至少要有三年驾龄。
  figure: [驾驶人应具有5年以上驾龄。]
  negation: [公务车可以用于私人事务。]
  citation: [使用公务车须提前1天向行政部预约。]
  invention: [违章罚款由保险公司承担。, 公务车每周清洗一次。]
- title: 高温津贴
  passage: 每年6月至9月，室外作业人员每月发放高温津贴300元，室内作业人员每月150元。气温达到40℃时应停止室外作业。高温津贴不得以饮料等实物抵扣。
  faithful:
    - 在室外作业的员工，每个月有300元高温津贴。
    - 室内作业人员的高温津贴是每月150元。
    - 气温到了40℃，室外作业就必须停下来。
    - 不能用饮料之类的实物来抵扣高温津贴。
    - 高温津贴的发放时间为每年6月到9月。
  figure: [室内作业人员每月发放高温津贴300元。, 气温达到35℃时应停止室外作业。]
  negation: [高温津贴可以用饮料抵扣。]
  citation: [气温达到40℃时应停止室外作业。]
  invention: [公司为室外作业人员配发防晒服。]
- title: 离职手续
  passage: 员工辞职应提前30日提交书面申请。离职前须归还电脑和门禁卡，并完成工作交接。未完成交接的，不予开具离职证明。
  faithful:
    - 想辞职需要提前30天递交书面申请。
    - 离职之前，电脑和门禁卡都得还回去。
    - 交接没做完的话，公司不会开离职证明。
    - 员工离开公司前必须把工作交接完成。
    - 辞职申请必须采用书面形式。
  figure: [员工辞职应提前15日提交书面申请。]
  negation: [离职前无须归还电脑。, 未完成交接的，也可以开具离职证明。]
  citation: [员工辞职应提前30日提交书面申请。]
  invention: [离职员工可以获得一笔补偿金。]
- title: 故障 P11
  passage: P11表示喷头温度过低，通常是加热棒损坏或热敏电阻脱落所致。请断电后检查热敏电阻是否插牢。如加热棒阻值大于10欧姆，应更换加热棒。
  faithful:
    - 出现P11说明喷头的温度太低。
    - 一般是因为加热棒坏了，或者热敏电阻掉了。
    - 先切断电源，再看看热敏电阻有没有插牢。
    - 加热棒的阻值超过10欧姆时，需要换一根加热棒。
    - 热敏电阻脱落会造成喷头温度过低。
  figure: [如加热棒阻值大于20欧姆，应更换加热棒。]
  negation: [不需要更换加热棒。]
  citation: [P11表示喷头温度过低。]
  invention: [请用酒精清洗喷头。, P11表示喷头温度过高。]
- title: 图书借阅
  passage: 每位员工最多可同时借阅3本图书，借期为30天，可续借一次。逾期每天收取0.5元滞纳金。工具书不外借。
  faithful:
    - 每人同时最多能借三本书。
    - 图书的借阅期限是30天。
    - 到期后还可以续借一次。
    - 超期的话，每天要交0.5元滞纳金。
    - 工具书是不能借出去的。
  figure: [每位员工最多可同时借阅5本图书。, 逾期每天收取5元滞纳金。]
  negation: [工具书可以外借。]
  citation: [逾期每天收取0.5元滞纳金。]
  invention: [图书丢失的，按原价赔偿。]
- title: 固定资产
  passage: 单价2000元以上且使用期限超过1年的物品列为固定资产。财务部每年12月组织盘点。固定资产未经批准不得转借或报废。
  faithful:
    - 单价在2000元以上、使用期限超过一年的物品属于固定资产。
    - 每年12月由财务部来组织盘点。
    - 没有经过批准，固定资产不能转借。
    - 报废固定资产需要先获得批准。
    - 盘点工作安排在每年的12月。
  figure: [单价5000元以上的物品列为固定资产。]
  negation: [固定资产未经批准也可以转借。, 财务部不组织盘点。]
  citation: [财务部每年12月组织盘点。]
  invention: [采购部每年12月组织盘点。]
- title: 客户投诉
  passage: 客服应在收到投诉后2小时内首次响应，并在3个工作日内给出处理方案。涉及人身安全的投诉须立即上报质量总监。客服不得私自向客户承诺赔偿。
  faithful:
    - 接到投诉后，客服要在两小时之内作出首次响应。
    - 处理方案需要在3个工作日内提供。
    - 如果投诉涉及人身安全，必须马上向质量总监报告。
    - 客服不可以擅自答应给客户赔偿。
    - 首次响应投诉的时限是2小时。
  figure: [客服应在收到投诉后24小时内首次响应。]
  negation: [客服可以私自向客户承诺赔偿。]
  citation: [涉及人身安全的投诉须立即上报质量总监。]
  invention: [投诉处理完毕后应赠送客户优惠券。, 涉及人身安全的投诉须立即上报公安机关。]
- title: 远程办公
  passage: 员工每周可申请远程办公2天，须经直属主管同意。远程办公期间应保持电话畅通。试用期员工不得申请远程办公。
  faithful:
    - 员工一周可以申请两天远程办公。
    - 远程办公需要得到直属主管的批准。
    - 在远程办公的时候，电话要保持畅通。
    - 还在试用期的员工不能申请远程办公。
    - 只要直属主管同意，每周就能远程办公2天。
  figure: [员工每周可申请远程办公3天。, 员工每月可申请远程办公2天。]
  negation: [试用期员工可以申请远程办公。]
  citation: [远程办公期间应保持电话畅通。]
  invention: [远程办公的网费由公司报销。]
- title: 危化品
  passage: 危险化学品应存放在专用仓库，实行双人双锁管理。领用量不得超过当天用量。废液严禁倒入下水道，应交有资质的单位处置。
  faithful:
    - 危险化学品必须放在专用的仓库里。
    - 每次领用的量不能多于当天的用量。
    - 绝对不能把废液倒进下水道。
    - 废液要交给具备资质的单位来处置。
    - 危险化学品采用双人双锁的方式管理。
  figure: [领用量不得超过3天用量。]
  negation: [废液可以倒入下水道。, 领用量可以超过当天用量。]
  citation: [危险化学品应存放在专用仓库。]
  invention: [仓库应安装监控摄像头。]
- title: 年终奖
  passage: 年终奖于次年2月随工资发放，标准为1至3个月基本工资。入职不满1年的按实际工作月数折算。发放前已离职的员工不享受年终奖。
  faithful:
    - 年终奖会在第二年2月和工资一起发。
    - 年终奖相当于1至3个月的基本工资。
    - 入职未满一年的员工，按照实际工作的月数来折算。
    - 如果在发放之前已经离职，就拿不到年终奖。
    - 年终奖的发放时间是次年2月。
  figure: [年终奖于次年4月随工资发放。]
  negation: [发放前已离职的员工也享受年终奖。]
  citation: [年终奖于次年2月随工资发放。]
  invention: [年终奖免征个人所得税。, 年终奖以股票形式发放。]
