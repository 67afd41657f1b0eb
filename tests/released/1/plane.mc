[M2] (life-sparse 0.1.0)
#R B3/S23
#G 8
#C Name: Café
#C Author: life-sparse
#C A comment.
$$.....*$......*$....***$
4 0 0 0 1
5 0 2 0 0
6 0 3 0 0
7 4 0 0 0
8 0 0 5 0
