[M2] (life-sparse 0.1.0)
#R B36/S23:K20*,14
#G 4
#C Name: Café
#C Author: life-sparse
#C A comment.
$$$.......*$
$*$.*$**$
4 0 0 1 2
5 3 0 0 0
