autocmd BufNewFile,BufRead *.grid setfiletype grid
