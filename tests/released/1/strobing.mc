[M2] (life-sparse 0.1.0)
#R B03/S23
#G 3
#C Name: Café
#C Author: life-sparse
#C A comment.
$$$$$$.......*$.......*$
$$$$$***$***$.***$
$.......*$.......*$
.***$****$****$
4 1 2 3 4
