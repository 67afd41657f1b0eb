[M2] (life-sparse 0.1.0)
#R B3/S23
#G 130
#C Name: Diehard
#C Seven cells that vanish after 130 generations.
