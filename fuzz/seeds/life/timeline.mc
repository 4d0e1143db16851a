[M2]
#FRAMES 2 0 2^0
***$
4 1 0 0 0
#FRAME 0 2
*$*$*$
4 3 0 0 0
#FRAME 1 4
