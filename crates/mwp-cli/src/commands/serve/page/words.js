// What the page says, in both languages. messages.js words the errors and doubts.

const WORDS = {
  title: ["mwp: word problems, solved exactly", "mwp：精确求解应用题"],
  otherLanguage: ["中文", "English"],
  solve: ["Solve", "解题"],
  compare: ["Compare", "比较"],
  checkWorking: ["Check my working", "检查我的解答"],
  problemLabel: ["Problem, in English or Chinese", "题目（中文或英文均可）"],
  example: ["Try an example", "试试例题"],
  bringBack: ["Bring back my text", "找回我输入的题目"],
  working: ["Working on it…", "正在计算……"],
  slow: ["Still working. The server is slower than usual…", "仍在计算，服务器比平时慢……"],
  footer: ["The arithmetic is exact, but the equation can be wrong.", "计算是精确的，但列式可能有误。"],
  downloading: ["Downloading the solver…", "正在下载解题器……"],
  worksOffline: ["Works offline. Nothing that you type leaves this device.", "可离线使用。你输入的内容不会离开本设备。"],
  needsNetwork: ["Not saved for use offline. Nothing that you type leaves this device.", "尚不能离线使用。你输入的内容不会离开本设备。"],

  // The boxes, by their ids, which are the API's names for them.
  text: ["Problem", "题目"],
  problem: ["Problem", "题目"],
  work: ["Your working", "你的解答"],
  a: ["First expression", "第一个表达式"],
  b: ["Second expression", "第二个表达式"],

  answer: ["Answer", "答案"],
  confidence: ["Confidence", "置信度"],
  unsure: ["Not sure: this may well be wrong", "没有把握：这个答案可能是错的"],
  guess: ["Best guess", "猜测的答案"],
  quantities: ["Quantities", "题中的数量"],
  used: ["used", "已用到"],
  unused: ["not used", "未用到"],
  names: ["n1, n2, … are their names in the tree.", "n1、n2……是它们在表达式树中的名称。"],
  tree: ["Expression tree", "表达式树"],
  treeTooLarge: ["Too large to draw.", "表达式太大，无法绘制。"],
  steps: ["Steps", "步骤"],
  stated: ["The text states the answer.", "答案已在题中给出。"],
  alternatives: ["Other readings", "其他可能的答案"],

  workLabel: ["Your working, one calculation to a line", "你的解答（每行写一个算式）"],
  check: ["Check", "检查"],
  slip: ["Have another look at the marked calculation", "再看看标出的这一步"],
  slipAdvice: ["Slips happen to everyone. Work it out once more.", "算错很正常，再算一遍试试。"],
  showValue: ["Show what it comes to", "看看这一步的得数"],
  agrees: ["Well done: your result agrees with the solver’s", "真棒，你的结果和解题器的一致"],
  differs: ["The solver gets a different result", "解题器算出的结果和你的不同"],
  differsAdvice: [
    "Read the question once more. The solver can be mistaken too.",
    "再读一遍题目吧。解题器也可能出错。",
  ],
  unchecked: ["Your result was not checked", "你的结果未经核对"],
  uncheckedAdvice: [
    "The solver cannot judge this one. A teacher or a parent can help.",
    "解题器无法判断这道题，可以请老师或家长看看。",
  ],
  noResultAdvice: ["No single result was found. End with your answer.", "没有找到唯一的结果，请在最后写出答案。"],
  yourResult: ["Your result: ", "你的结果："],
  agreesAnyway: ["Even so, your result agrees with the solver’s.", "不过，你的结果和解题器的一致。"],
  differsToo: ["The solver also gets a different result.", "解题器算出的结果也和你的不同。"],
  noSlip: [
    "No slip was found, but only calculations written out in numbers, with “=”, are checked.",
    "没有发现算错的地方，但只检查了用数字写出、带等号的算式。",
  ],
  showSolution: ["Show the solver’s answer", "看看解题器的答案"],

  upToOrder: ["Only order and brackets may differ", "只允许顺序和括号不同"],
  equivalent: ["Equivalent", "等价"],
  different: ["Not equivalent", "不等价"],
  open: ["Cannot decide", "无法判定"],
  undecided: ["They are not shown to be equal, but no value tried tells them apart.", "未能证明两者相等，但代入的各个数值都没有显示出差别。"],
  key: ["Compared exactly, as functions of their symbols.", "已作为函数精确比较。"],
  fingerprint: ["Too large to expand, so compared at a random point.", "表达式太大，无法展开，已在随机点上比较。"],
  order: ["Compared up to order and brackets.", "比较时只忽略顺序和括号。"],
  canonical: ["Canonical form", "标准形式"],
  noCanonical: ["None can be given.", "无法给出。"],
};

const EXAMPLES = [
  [
    "Mia had 24 pencils. She gave 9 of them away. How many pencils does she have left?",
    "一本书有120页，小明看了45页，还剩多少页？",
  ],
  [
    "A baker made 48 rolls and sold 12 of them. She packed the rest into bags of 6. How many bags did she fill?",
    "学校买来8箱粉笔，每箱25盒，用去60盒，还剩多少盒？",
  ],
  [
    "Tom has three boxes with a dozen eggs in each. How many eggs does he have?",
    "果园里有梨树200棵，桃树比梨树多15%，桃树有多少棵？",
  ],
];

export const isChinese = () => document.documentElement.lang === "zh-Hans";
export const setChinese = (chinese) => (document.documentElement.lang = chinese ? "zh-Hans" : "en");

export const choose = ([english, chinese]) => (isChinese() ? chinese : english);
export const word = (name) => choose(WORDS[name]);
export const example = (turn) => choose(EXAMPLES[turn % EXAMPLES.length]);
export const isExample = (text) => EXAMPLES.flat().includes(text);
