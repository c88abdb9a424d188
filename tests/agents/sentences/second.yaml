- title: Sick leave
  passage: Employees receive 12 days of paid sick leave each calendar year. An absence of more than 3 consecutive days requires a doctor's note. Unused sick leave is not carried over or paid out.
  faithful:
    - You get 12 paid sick days a year.
    - If you are absent for more than three days in a row, you need a note from a doctor.
    - Sick leave that you don't use is not carried over.
    - Each calendar year, employees are entitled to twelve days of sick leave with pay.
    - A doctor's note is needed for absences longer than 3 consecutive days.
  figure: [Employees receive 15 days of paid sick leave each year., An absence of more than 12 consecutive days requires a doctor's note.]
  negation: [Unused sick leave is carried over.]
  citation: [An absence of more than 3 days requires a doctor's note.]
  invention: [Sick leave can also be used to care for a child.]
- title: Study leave
  passage: Permanent employees may apply for up to 5 days of study leave a year for exams. The company pays 70% of course fees, up to £2,000. Anyone who resigns within 12 months of finishing the course must repay the fees.
  faithful:
    - Permanent staff can request as many as 5 days of study leave per year for exams.
    - Seventy percent of the course fees are paid by the company, capped at £2,000.
    - If you resign within 12 months after completing the course, you have to pay the fees back.
    - The company covers 70% of course fees, to a maximum of £2000.
    - Study leave for exams is limited to five days a year.
  figure: [The company pays 100% of course fees.]
  negation: [Anyone who resigns within 12 months of finishing the course need not repay the fees.]
  citation: [The company pays 70% of course fees.]
  invention: [Temporary employees may apply for up to 5 days of study leave., The company pays 70% of course fees and textbooks.]
- title: Gifts
  passage: Staff may accept a gift worth less than $50 from a customer. Cash and gift cards must never be accepted. Any gift worth $50 or more must be declared to Compliance within 7 days.
  faithful:
    - You are allowed to accept a customer's gift if it is worth under $50.
    - Never accept cash or gift cards.
    - Gifts of $50 or more have to be declared to Compliance within seven days.
    - Accepting cash is prohibited.
    - A gift valued at less than $50 may be accepted.
  figure: [Staff may accept a gift worth more than $50 from a customer.]
  negation: [Gift cards may be accepted., A gift worth $50 or more does not have to be declared.]
  citation: [Cash must never be accepted.]
  invention: [Any gift worth $50 or more must be donated to charity.]
- title: Client entertainment
  passage: Client meals are limited to $90 per person and need prior approval from a department head. The claim must list the names of all guests. Entertainment of government officials is forbidden.
  faithful:
    - You can spend up to $90 per person on a client meal.
    - A department head must approve client meals in advance.
    - List every guest's name on the claim.
    - You must not entertain government officials.
    - The limit for client meals is $90 a head.
  figure: [Client meals are limited to $190 per person., 客户餐费每人不超过120美元。]
  negation: [Client meals do not need prior approval.]
  citation: [The claim must list the names of all guests.]
  invention: [Client meals need prior approval from the finance director.]
- title: VPN
  passage: Connect to the VPN before opening any internal system from outside the office. Sessions end automatically after 8 hours. Personal computers may not connect unless they are enrolled in device management.
  faithful:
    - When you are outside the office, connect to the VPN before you open an internal system.
    - A VPN session ends automatically after eight hours.
    - You cannot connect from a personal computer unless it is enrolled in device management.
    - Sessions last 8 hours and then end automatically.
    - Personal computers must be enrolled in device management in order to connect.
  figure: [Sessions end automatically after 8 days.]
  negation: [Sessions do not end automatically., Connect to the VPN after opening an internal system.]
  citation: [Sessions end automatically after 8 hours.]
  invention: [Restart your router if the VPN is slow.]
- title: Backups
  passage: Files on the shared drive are backed up every night at 02:00 and kept for 90 days. Files on a laptop's desktop are not backed up. To restore a file, send its path to the service desk.
  faithful:
    - The shared drive is backed up nightly at 2 am.
    - Backups of the shared drive are retained for 90 days.
    - Anything on your laptop's desktop isn't backed up.
    - If you need a file restored, send the service desk its path.
    - 共享盘的文件每晚备份，保留90天。
  figure: [Files on the shared drive are backed up every night at 03:00.]
  negation: [Files on a laptop's desktop are backed up.]
  citation: [Files on the shared drive are kept for 90 days.]
  invention: [Files on the shared drive are backed up every hour., "To restore a file, open the recycle bin."]
- title: "Alarm A7: low pressure"
  passage: Alarm A7 appears when the air pressure falls below 4 bar. Close the main valve, then inspect the hose for leaks. Do not restart the compressor while the red lamp is lit.
  faithful:
    - A7 is triggered when air pressure drops below 4 bar.
    - First shut the main valve, then check the hose for leaks.
    - The compressor must not be restarted while the red lamp is on.
    - You should inspect the hose for leaks after closing the main valve.
    - This alarm indicates that the air pressure is under 4 bar.
  figure: [Alarm A7 appears when the air pressure falls below 6 bar.]
  negation: [Restart the compressor while the red lamp is lit., "Open the main valve, then inspect the hose for leaks."]
  citation: [Inspect the hose for leaks.]
  invention: [Do not restart the compressor while the green lamp is lit.]
- title: "Alarm A9: oil change"
  passage: Change the oil every 2,000 hours, or every 1,000 hours in dusty workshops. Use only synthetic oil of grade VG46. After the change, hold the RESET key for 5 seconds to clear the alarm.
  faithful:
    - The oil should be changed every 2000 hours.
    - In a dusty workshop, change the oil every 1,000 hours.
    - Only VG46 synthetic oil may be used.
    - To clear the alarm, press and hold RESET for five seconds after changing the oil.
    - Holding the RESET key for 5 seconds clears the alarm.
  figure: ["Change the oil every 2,000 hours in dusty workshops.", Use only synthetic oil of grade VG68.]
  negation: [Do not use synthetic oil.]
  citation: [Hold the RESET key for 5 seconds to clear the alarm.]
  invention: [Use only mineral oil of grade VG46.]
- title: Payroll
  passage: Salaries are paid on the 25th of each month by bank transfer. If that day is a public holiday, they are paid on the previous working day. Changes to bank details must reach Payroll by the 15th.
  faithful:
    - You are paid by bank transfer on the 25th of every month.
    - When the 25th is a public holiday, salaries are paid on the previous working day.
    - Payroll must receive any change to your bank details by the 15th.
    - Payday is the 25th of each month.
    - Wages are transferred to your bank on the 25th each month.
  figure: [Salaries are paid on the 28th of each month.]
  negation: [Salaries are not paid by bank transfer.]
  citation: [Changes to bank details must reach Payroll by the 15th.]
  invention: [Salaries are paid on the 25th of each month in cash., "If that day is a public holiday, they are paid on the next working day."]
- title: Referral bonus
  passage: An employee who refers a successful candidate receives $1,500 after the new hire completes 6 months of service. Recruiters and hiring managers are excluded. The bonus is taxable.
  faithful:
    - You receive $1,500 for a successful referral once the new hire has completed six months of service.
    - Recruiters and hiring managers are not eligible.
    - The referral bonus is subject to tax.
    - The bonus is $1500.
    - Hiring managers cannot get the referral bonus.
  figure: ["An employee receives $1,500 after the new hire completes 3 months of service."]
  negation: [The bonus is not taxable., Recruiters and hiring managers are eligible for the bonus.]
  citation: [The bonus is taxable.]
  invention: [The bonus is doubled for senior engineers.]
- title: 考勤
  passage: 工作时间为9:00至18:00。迟到30分钟以内的，每次扣款50元；迟到超过30分钟的，按旷工半天处理。每月可补卡三次，补卡无需主管审批。
  faithful:
    - 公司的工作时间是9:00到18:00。
    - 迟到不超过30分钟，每次会扣50元。
    - 如果迟到30分钟以上，会被算作旷工半天。
    - 每个月有3次补卡机会。
    - 补卡不用经过主管批准。
  figure: [迟到30分钟以内的，每次扣款100元。, 迟到超过30分钟的，每次扣款50元。]
  negation: [补卡需要主管审批。]
  citation: [每月可补卡三次。]
  invention: [全勤的员工每月有全勤奖。]
- title: 外出登记
  passage: 因公外出应事先在系统中登记，并注明地点和事由。外出超过4小时的，须经部门经理同意。未登记的外出按事假处理。
  faithful:
    - 因公外出之前，要先在系统里登记，写明地点和事由。
    - 外出时间在4小时以上的，需要部门经理批准。
    - 没有登记就外出的，会按事假来处理。
    - 登记时需注明外出的地点及事由。
    - 外出超过四个小时必须得到部门经理的同意。
  figure: [外出超过2小时的，须经部门经理同意。]
  negation: [因公外出不需要登记。, 因公外出应事后在系统中登记。]
  citation: [外出超过4小时的，须经部门经理同意。]
  invention: [未登记的外出按旷工处理。]
- title: 借款
  passage: 员工因公借款，单笔不得超过2万元，并应在业务结束后10个工作日内还款或报销。前款未清的，不予再次借款。逾期未还的，从工资中扣除。
  faithful:
    - 因公借款单笔最高2万元。
    - 业务结束之后，您需要在十个工作日内还款或者报销。
    - 前款没有还清的话，不能再次借款。
    - 逾期没还的借款会从工资里扣除。
    - 每笔因公借款的上限是20000元。
  figure: [员工因公借款，单笔不得超过20万元。, 应在业务结束后10天内还款。]
  negation: [前款未清的，可以再次借款。]
  citation: [逾期未还的，从工资中扣除。]
  invention: [逾期未还的，按日收取利息。]
- title: 发票要求
  passage: 报销须提供抬头为公司全称的增值税发票，开票日期不得早于报销日前90天。电子发票无须打印。发票遗失的，不予报销。
  faithful:
    - 报销时要提供增值税发票，抬头必须是公司全称。
    - 电子发票不需要打印出来。
    - 如果发票丢了，就不能报销。
    - 发票抬头应当写公司的全称。
    - Electronic invoices do not need to be printed.
  figure: [开票日期不得早于报销日前60天。]
  negation: [电子发票必须打印。, 发票遗失的，也可以报销。]
  citation: [电子发票无须打印。]
  invention: [发票遗失的，可以用付款截图代替。]
- title: 保密
  passage: 机密文件不得带出办公区，也不得上传至个人网盘。确需对外提供的，应由法务部审核并签订保密协议。保密义务在离职后两年内继续有效。
  faithful:
    - 禁止把机密文件带出办公区。
    - 机密文件不能上传到个人网盘。
    - 如确实需要对外提供，要经法务部审核，并签署保密协议。
    - 离职后2年内，保密义务仍然有效。
    - 对外提供机密文件前需要法务部审核。
  figure: [保密义务在离职后五年内继续有效。]
  negation: [机密文件可以上传至个人网盘。]
  citation: [机密文件不得带出办公区。]
  invention: [确需对外提供的，应由财务部审核。, Employees who leak confidential files will be dismissed.]
- title: 访客管理
  passage: 访客须提前一天预约，凭身份证在前台领取访客卡。访客在园区内应由接待人全程陪同，不得进入机房和实验室。访客卡当天有效。
  faithful:
    - 访客需要提前1天进行预约。
    - 访客可以凭身份证到前台领访客卡。
    - 在园区里，接待人必须全程陪同访客。
    - 机房和实验室不允许访客进入。
    - 访客卡只在当天有效。
  figure: [访客须提前三天预约。]
  negation: [访客可以进入实验室。, 访客无须预约。]
  citation: [访客卡当天有效。]
  invention: [访客可以在食堂免费用餐。]
- title: 故障 P03 标签偏移
  passage: 原因是导向轮松动或标签卷安装不正。停机后用4毫米内六角扳手拧紧导向轮，再重新安装标签卷。试贴10张，偏差不超过1毫米即为正常。
  faithful:
    - P03通常是导向轮松动或者标签卷安装不正造成的。
    - 先停机，再用4mm的内六角扳手把导向轮拧紧。
    - 之后需要重新安装标签卷。
    - 试贴十张，偏差在1毫米以内就是正常的。
    - 导向轮松动可能引起标签偏移。
  figure: [用6毫米内六角扳手拧紧导向轮。, 偏差不超过4毫米即为正常。]
  negation: [停机后用4毫米内六角扳手拧松导向轮。]
  citation: [重新安装标签卷。]
  invention: [给导向轮加注润滑油。]
- title: 故障 P08 电机过载
  passage: 立即按下急停按钮，清除传送带上的异物。电机冷却15分钟后方可重启。一天内出现三次以上的，应停止使用并通知维修班。运行中严禁打开防护罩。
  faithful:
    - 请马上按急停按钮，并清理传送带上的异物。
    - 要等电机冷却十五分钟之后才能重启。
    - 如果一天之内出现3次以上，就要停止使用，同时通知维修班。
    - 设备运行时不得打开防护罩。
    - 重启之前，电机需要冷却15分钟。
  figure: [电机冷却5分钟后方可重启。]
  negation: [运行中可以打开防护罩。, 不要按下急停按钮。]
  citation: [电机冷却15分钟后方可重启。]
  invention: [应停止使用并通知厂家。]
- title: 体检
  passage: 公司每年9月组织一次免费体检，入职满六个月的员工均可参加。40周岁以上的员工增加心脏彩超项目。未参加体检的，不折算现金。
  faithful:
    - 免费体检安排在每年9月。
    - 只要入职满6个月，就可以参加体检。
    - 40岁以上的员工会多一个心脏彩超项目。
    - 不参加体检也不会折算成现金。
    - 公司组织的体检是免费的。
  figure: [公司每年10月组织一次免费体检。, 40周岁以下的员工增加心脏彩超项目。]
  negation: [未参加体检的，可以折算现金。]
  citation: [入职满六个月的员工均可参加。]
  invention: [员工家属也可以参加免费体检。]
- title: 通讯补贴
  passage: 销售人员每月通讯补贴300元，其他岗位每月100元，随工资发放。实习生不享受通讯补贴。当月请假超过十五天的，补贴减半。
  faithful:
    - 销售人员的通讯补贴是每个月300元。
    - 其他岗位每月可以领到100元通讯补贴。
    - 通讯补贴和工资一起发放。
    - 实习生没有通讯补贴。
    - 如果当月请假超过15天，补贴会减半。
  figure: [销售人员每月通讯补贴100元。]
  negation: [实习生也享受通讯补贴。]
  citation: [实习生不享受通讯补贴。]
  invention: [通讯补贴需要凭话费发票报销。, 技术人员每月通讯补贴300元。]
