//! Machine descriptions, and the forms of contractions that suit them.
