use proptest::{prelude::*, sample::select};

use crate::{invariants::check_text, seeded};

const PIECES: &str = "1 2 0 .5 1,000 1e3 x x n1 n2 pi + - - * / / ^ ( ( ) ) [ ] = = % ² ½ √ ? ÷ ３ 米 <op> \u{a0} \t";

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn any_run_of_tokens(pieces in prop::collection::vec(select(PIECES.split(' ').collect::<Vec<_>>()), 0..9)) {
        check_text(&pieces.concat());
    }
}
