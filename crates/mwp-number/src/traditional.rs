//! The traditional characters that are common in school problems. Models train on simplified ones.

use std::{collections::HashMap, sync::LazyLock};

/// Each traditional character, followed by its simplified form.
const PAIRS: &str = "個个 隻只 張张 條条 塊块 臺台 輛辆 歲岁 釐厘 噸吨 時时 頁页 層层 組组 顆颗 雙双 對对 頭头 間间 場场 \
    節节 綑捆 冊册 頂顶 戶户 畝亩 頃顷 種种 盞盏 棟栋 筆笔 門门 項项 題题 壺壶 輪轮 樓楼 點点 籃篮 盤盘 \
    週周 兩两 萬万 億亿 負负 級级 貳贰 陸陆 幾几 還还 買买 賣卖 錢钱 價价 餘余 來来 現现 後后 長长 寬宽 \
    積积 體体 邊边 圓圆 徑径 數数 與与 減减 總总 計计 問问 為为 這这 們们 書书 學学 師师 車车 飛飞 鳥鸟 \
    雞鸡 鴨鸭 魚鱼 豬猪 馬马 樹树 蘋苹 鉛铅 紙纸 紅红 黃黄 藍蓝 綠绿 媽妈 給给 從从 進进 運运 過过 開开 \
    鐘钟 遠远 離离 實实 際际 產产 廠厂 隊队 員员 參参 讀读 寫写 費费 貴贵 佔占 當当 於于 裝装 織织 繩绳 \
    線线 鐵铁 糧粮 貨货 單单 剛刚 華华 麗丽 號号 獎奖 約约 夠够 沒没 應应 該该 會会 裡里 裏里 麼么 樣样 \
    兒儿 東东 園园 餅饼 麵面 鋪铺 駛驶 發发 達达 續续 連连 漲涨 稅税 賺赚 虧亏 潤润 儲储 銀银 團团 電电 \
    機机 視视 腦脑 腳脚 籠笼 請请 結结 設设 調调 較较 齡龄 溫温 氣气 動动 辦办 關关 圖图 館馆 則则 將将 \
    經经 驗验 試试 績绩 幣币 禮礼 統统";

static SIMPLIFIED: LazyLock<HashMap<char, char>> = LazyLock::new(|| {
    PAIRS.split_whitespace().filter_map(|pair| pair.chars().next().zip(pair.chars().nth(1))).collect()
});

pub fn simplified(c: char) -> char {
    SIMPLIFIED.get(&c).copied().unwrap_or(c)
}
