# Completion for irrun. Run once: irrun completion fish >~/.config/fish/completions/irrun.fish

function __irrun_query
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l typed (commandline --current-token --cut-at-cursor)
    set -l program (string replace --regex '^~/' "$HOME/" -- $words[1])
    set -l before (string escape -- $words)
    command -q $program; and $program completion query "$before $typed" 2>/dev/null
end

function __irrun_wants_files
    set -l answer (__irrun_query)
    test "$answer[1]" = files
end

function __irrun_candidates
    set -l answer (__irrun_query)
    set -l kept "$answer[2]"
    set -l candidates $answer[3..]
    if test "$answer[1]" = folders
        set -l typed (commandline --current-token --cut-at-cursor | string sub --start (math 1 + (string length -- $kept)))
        set candidates (__fish_complete_directories "$typed")
    end
    string join \n -- $kept$candidates
end

complete --command irrun --erase
complete --command irrun --no-files --arguments '(__irrun_candidates)'
complete --command irrun --condition __irrun_wants_files --force-files
