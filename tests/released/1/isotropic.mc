[M2] (life-sparse 0.1.0)
#R B2-a/S12
#C Name: Café
#C Author: life-sparse
#C A comment.
$$$$$$$.*$
..*$***$
4 0 1 0 2
