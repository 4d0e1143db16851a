% Given: size(W, H), and run(Line, I, Length, Earliest, Latest) for a Line of row(Y) or column(X).
#show shaded/2.

% begun(Line, I, P): run I starts at P or before.
{ begun(L, I, First..Last - 1) } :- run(L, I, _, First, Last).
begun(L, I, Last..Last + N - 1) :- run(L, I, N, _, Last).
:- begun(L, I, P), run(L, I, _, _, Last), P < Last, not begun(L, I, P + 1).
:- begun(L, I + 1, P), run(L, I, N, _, Last), P - N - 1 < Last, not begun(L, I, P - N - 1).

covered(L, P) :- begun(L, I, P), run(L, I, N, _, _), not begun(L, I, P - N).
shaded(X, Y) :- covered(row(Y), X).
:- shaded(X, Y), not covered(column(X), Y).
:- covered(column(X), Y), not shaded(X, Y).
