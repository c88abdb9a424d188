# Model-labelled questions on corpora/. Each maps to words of the sentence that answers it, or to null if none does.
# " || " leads to a follow-up, " // " to a change of topic. The public sets have no near misses and no translations.
工作满十年年假有几天？: 满10年不满20年
年假没休完能留到明年吗: 最多可以结转5天
休年假要提前多久申请: 提前3个工作日
病假需要开证明吗？: 病假证明
请事假扣钱吗: 事假不计发工资
过生日有假吗: 生日假
我下个月结婚，可以休几天？: 婚假10天
老婆生孩子我能请多久的假: 陪产假15天
電話費每月可以報銷多少？: 每月不超过500元
体检能报销吗: 体检费用
加班太晚打车回家公司给报吗？: 出租车费
请客户吃饭人均标准是多少: 人均不超过200元
考证的费用可以报多少: 培训和考试费用
团建经费每人多少钱: 团队建设费
虚假报销会有什么后果: 虚报费用
报销单最晚什么时候交: 30日内
发票丢了还能报销吗: 发票遗失
八千块的报销找谁审批: 由部门负责人审批
报销的钱什么时候到账？: 每月10日和25日
电子发票可以用截图吗: 不接受截图
出差费用多久之内要报: 10个工作日内报销
买东西超过多少钱要三家比价: 至少三家供应商
供应商送的礼物能收吗: 不得收受
多久给供应商付款: 45日内付款
轮岗需要满足什么条件: 入职满18个月
星桥计划什么时候报名: 每年4月和10月
去外地轮岗有补贴吗: 住房补贴2500元
年终奖怎么发: 年终奖按绩效等级
高级工程师的工资范围: 21000至34000
密码忘了: 重置密码
输错密码被锁了: 账号会锁定30分钟
客人怎么连wifi: Chenglan-Guest
工牌补办要多少钱: 工本费20元
电脑用几年能换新的: 使用满4年
几号发工资: 每月15日
午饭几点开始: 午餐11:30
车位一个月多少钱: 每月150元
封箱机突然停了，响了三声，电机很烫: 等待20分钟
胶带切不断怎么办: 用除胶剂清洁切刀
传送带打滑: 用酒精擦净输送带
气缸动作很慢是什么原因: 气源压力低于
E71怎么处理: 重新插紧网线
修不好的话打哪个电话: 分机8120
How much notice do I have to give if I quit?: 30 days' written notice
What is the notice period for interns?: 5 working days' notice
When do I get my last paycheck?: Final pay, including
Where do I return my laptop when I leave?: Return the laptop
How many days a week can I work from home?: up to 3 days a week
Can I work from abroad?: up to 20 working days
Does the company pay for a monitor at home?: CNY 1,500
Can warehouse staff work remotely?: are not eligible
When must I be reachable when working remotely?: 10:00 to 16:00
Can I fly premium economy?: Premium economy is allowed
What is the hotel limit in a Tier 2 city?: CNY 450 per night
per diem for meals: The meal allowance is
Who approves an international trip?: A trip abroad
I lost my passport on a trip: lose your passport
Who may fly business class?: Vice presidents
Who pays if my trip is cancelled?: cancellation fees
The labels come out with white lines: Clean the print head; if
The printer is flashing red and has paused: Let the head cool
How do I factory reset the printer?: Hold Cancel
How long is the print head warranty?: 6 months or 50 km
How do I calibrate the sensor?: Hold Pause and Feed
What is the widest label the printer takes?: 104 mm
What does QX-3040 mean?: Adhesive has jammed
How do I set a static IP on the printer?: Turn DHCP off
How many days of annual leave do I get?: 每年7天
Can unused vacation days be carried over?: 最多可以结转5天
How many paid sick days do I have?: 10天全薪病假
How long is maternity leave?: 产假158天
Is there leave for getting married?: 婚假10天
How much of my phone bill can I claim?: 每月不超过500元
Can I expense a taxi after working late?: 出租车费
What is the limit for entertaining clients?: 人均不超过200元
What is the training budget per person?: 培训和考试费用
I lost the invoice, can I still be reimbursed?: 发票遗失
What is the deadline for submitting an expense claim?: 30日内
May I accept a gift from a supplier?: 不得收受
When is a public tender required?: 应公开招标
Who can apply for the Starbridge programme?: 入职满18个月
I forgot my password: 重置密码
What should I do with a suspicious email?: 不要点击链接
When is payday?: 每月15日
What time does the canteen open for lunch?: 午餐11:30
How do I get a parking space?: 填写车牌号
The sealing machine does not cut the tape: 用除胶剂清洁切刀
How do I fix fault E17?: 等待20分钟
How is the year-end bonus worked out?: 年终奖按绩效等级
辞职要提前多久通知？: 30 days' written notice
实习生离职要提前几天: 5 working days' notice
离职后工资什么时候结清: Final pay, including
离职证明多久能开出来: certificate of employment within
每周可以在家办公几天: up to 3 days a week
可以在国外远程工作吗: up to 20 working days
居家办公有设备补贴吗: CNY 1,500
出差坐飞机可以坐什么舱位: Fly economy class
一线城市出差住酒店每晚上限多少: CNY 800 per night
出差每天的餐补是多少: The meal allowance is
出差要提前几天审批: at least 5 working days
出差时护照丢了找谁: lose your passport
打印机保修多久: 24 months
怎么清洁打印头: isopropyl alcohol
标签打印机怎么恢复出厂设置: Hold Cancel
标签切不下来: open the cutter
What is the monthly limit for phone expenses?: 每月不超过500元
Is a health check reimbursed?: 体检费用
How much is the team building budget?: 团队建设费
Who approves a claim of 5,000 yuan?: 由部门负责人审批
When are expense claims paid out?: 每月10日和25日
How many quotes do I need for a purchase?: 至少三家供应商
How soon do we pay suppliers?: 45日内付款
Is personal leave paid?: 事假不计发工资
Do I get a day off on my birthday?: 生日假
My account is locked: 账号会锁定30分钟
How do visitors get on the Wi-Fi?: Chenglan-Guest
I lost my badge: 工本费20元
When can I get a new laptop?: 使用满4年
The conveyor belt is slipping: 用酒精擦净输送带
What is the salary range of a director?: 38000至56000
外包人员解约提前几天通知: 14 days' written notice
离职时电脑交给谁: Return the laptop
远程办公的核心工作时间: 10:00 to 16:00
什么情况下要坐高铁: high-speed train
出差取消的退票费谁出: cancellation fees
标签上有白色条纹: Clean the print head; if
打印机怎么装标签纸: Place the roll
事假一年最多几天？: 事假不计发工资
婚假要在多久之内休完？: 婚假10天
差旅费由谁审批: 10个工作日内报销
Which cities count as Tier 1?: Tier 1 cities are
What is the hotel limit in Shanghai?: CNY 800 per night
Where do I book flights?: Book flights
What is the notice period for employees? || And for contractors?: 14 days' written notice
What is the notice period for contractors? || What about interns?: 5 working days' notice
How long is the printer's warranty? || And the print head?: 6 months or 50 km
What is the hotel limit in Tier 1 cities? || And Tier 3?: CNY 350 per night
Is there a home office allowance? || How do I claim it?: within 60 days
Can I work from abroad? || Who has to approve that?: written approval from Human
年假有几天？ || 没休完怎么办？: 最多可以结转5天
产假有多少天 || 那男的呢？: 陪产假15天
年假有几天？ || 病假呢？: 10天全薪病假
星桥计划是什么 || 什么时候报名？: 每年4月和10月
星桥计划是什么 || 申请条件是什么: 入职满18个月
发票丢了怎么报销 || 多久能到账: 每月10日和25日
婚假有几天 || 要在多久内休完: 婚假10天
E17 是什么故障 || 怎么处理: 等待20分钟
E17 怎么处理 || 那 E21 呢: 气源压力低于
工牌丢了怎么办 || 要多少钱: 工本费20元
通讯费能报多少 || 体检呢: 体检费用
体检能报销吗 || 上限是多少: 体检费用
病假有几天 || 需要什么材料: 病假证明
账号被锁了 || 要等多久: 账号会锁定30分钟
How do I clean the print head? || How often?: after every 5 rolls
Can I work from home? || How many days?: up to 3 days a week
What is the meal allowance? || Do I need receipts?: The meal allowance is
How much notice must an employee give? || During probation?: 30 days' written notice
How do I reset the printer? || What gets erased?: Hold Cancel
How many days of annual leave do I get? || And sick leave?: 10天全薪病假
婚假有几天 || 那丧假呢: null
通讯费能报多少 || 那油费呢: null
What is the meal allowance? || And for laundry?: null
How long is the printer's warranty? || What does it weigh?: null
年假有几天？ // 食堂几点开放？: 早餐7:30
发票丢了怎么报销 // 胶带切不断怎么办: 用除胶剂清洁切刀
星桥计划什么时候报名 // 密码忘了怎么办: 重置密码
What is the notice period for employees? // How do I clean the print head?: isopropyl alcohol
How do I calibrate the sensor? // What is the meal allowance?: The meal allowance is
Can I fly premium economy? // How many days can I work from home?: up to 3 days a week
年假有几天？ // 公司有健身房吗？: null
What is the notice period for employees? // Is there a pension plan?: null
丧假有几天？: null
有没有育儿假: null
加班费怎么算: null
公司有班车吗: null
住房公积金按什么比例缴纳: null
可以带宠物上班吗？: null
迟到一次扣多少钱: null
股票期权什么时候行权: null
内部推荐奖金是多少: null
健身卡可以报销吗: null
眼镜的费用能报多少: null
会议室怎么预订: null
邮箱容量是多大: null
封箱机多久换一次润滑油: null
封箱机的功率是多少: null
公司的创始人是谁: null
明天天气怎么样: null
红烧肉怎么做: null
怎么申请集体户口: null
员工宿舍怎么申请: null
高温补贴有多少: null
名片怎么印: null
How many days of bereavement leave do I get?: null
What is the dress code?: null
Does the company offer dental insurance?: null
Can I bring my dog to the office?: null
What is the referral bonus?: null
How do stock options vest?: null
Can I take a sabbatical?: null
How much does the printer weigh?: null
Does the printer support Bluetooth?: null
How do I update the printer's firmware?: null
Can I keep the air miles from business trips?: null
Is laundry covered on business trips?: null
Does the company pay for a visa?: null
Is there a non-compete after I leave?: null
Does the company pay my home internet bill?: null
Who is the CEO?: null
What is the capital of Australia?: null
How do I bake sourdough bread?: null
How do I report harassment?: null
What is the fire evacuation procedure?: null
How do I book a meeting room?: null
Is there a relocation package?: null
Is overtime paid at a higher rate?: null
Can I claim for my glasses?: null
Is there study leave?: null
How do I change my bank account for salary?: null
Does the canteen have vegetarian food?: null
Who cleans the office?: null
打印机支持彩色打印吗: null
出差可以带家属吗: null
离职后社保怎么转移: null
远程办公的电费能报销吗: null
试用期有多长: null
年会什么时候开: null
