//! The names of squares, and how they are packed into records.

/// A square of cells in the store. The default is [`Id::EMPTY`].
///
/// It is a record's number, with the top bit set for a leaf. So a node's key says what its
/// children are, and nodes of different levels never have the same key. The next bit is set for
/// one of StreamLife's pairs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Id(u32);

impl Id {
    /// The empty square, at every level.
    pub(super) const EMPTY: Id = Id(0);
    const LEAF_BIT: u32 = 1 << 31;
    const PAIR_BIT: u32 = 1 << 30;

    #[inline(always)]
    pub(super) fn node(number: u32) -> Id {
        Id(number)
    }

    #[inline(always)]
    pub(super) fn leaf(number: u32) -> Id {
        if number == 0 { Id::EMPTY } else { Id(number | Id::LEAF_BIT) }
    }

    #[inline(always)]
    pub(super) fn is_leaf(self) -> bool {
        self.0 & Id::LEAF_BIT != 0
    }

    #[inline(always)]
    pub(super) fn is_pair(self) -> bool {
        self.0 & Id::PAIR_BIT != 0
    }

    /// The pair that is stored as this node.
    #[inline(always)]
    pub(super) fn as_pair(self) -> Id {
        Id(self.0 | Id::PAIR_BIT)
    }

    /// The children under which a pair is stored. No real node has the last of them.
    #[inline(always)]
    pub(super) fn pair_key([first, second]: [Id; 2]) -> [Id; 4] {
        [first, second, Id::EMPTY, Id::EMPTY.as_pair()]
    }

    /// The same kind of thing under another number.
    pub(super) fn renumbered(self, number: u32) -> Id {
        Id(self.0 - self.number() + number)
    }

    /// Its place among the leaves, or among the nodes.
    #[inline(always)]
    pub(super) fn number(self) -> u32 {
        self.0 & !(Id::LEAF_BIT | Id::PAIR_BIT)
    }

    /// Two squares to a word, the first in the low half.
    #[inline(always)]
    pub(super) fn pack([first, second]: [Id; 2]) -> u64 {
        u64::from(second.0) << 32 | u64::from(first.0)
    }

    #[inline(always)]
    pub(super) fn unpack(word: u64) -> [Id; 2] {
        [Id(word as u32), Id((word >> 32) as u32)]
    }
}

/// A node's key: its northern children, then its southern ones.
#[inline(always)]
pub(super) fn node_key([nw, ne, sw, se]: [Id; 4]) -> [u64; 2] {
    [Id::pack([nw, ne]), Id::pack([sw, se])]
}

#[inline(always)]
pub(super) fn children_of([north, south]: [u64; 2]) -> [Id; 4] {
    let [nw, ne] = Id::unpack(north);
    let [sw, se] = Id::unpack(south);
    [nw, ne, sw, se]
}

/// What is known of one of a node's results.
///
/// Fresh memory is zeros, so that means unknown. A result is stored as its id with every bit
/// flipped, which gives 0 or 1 for no id that can exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Memo(pub(super) u32);

impl Memo {
    pub(super) const UNKNOWN: Memo = Memo(0);
    /// Some thread has claimed it, and will work it out.
    pub(super) const PENDING: Memo = Memo(1);

    #[inline(always)]
    pub(super) fn known(result: Id) -> Memo {
        Memo(!result.0)
    }

    #[inline(always)]
    pub(super) fn result(self) -> Option<Id> {
        (self.0 > Memo::PENDING.0).then_some(self.result_or_garbage())
    }

    #[inline(always)]
    pub(super) fn result_or_garbage(self) -> Id {
        Id(!self.0)
    }
}

/// Which of its two results a node is asked for. It is also the index of the memo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Span {
    /// As far ahead as the node can see: a quarter of its side.
    Full,
    /// What is left of the step's length when whole multiples of that are taken out.
    Remainder,
}
