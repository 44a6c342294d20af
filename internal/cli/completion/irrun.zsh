#compdef irrun
# Completion for irrun. Add to ~/.zshrc, after compinit: eval "$(irrun completion zsh)"

_irrun() {
  local program=${${(Q)words[1]}/#\~\//$HOME/} line result=1
  local -a answer whole unfinished
  answer=("${(@f)$($program completion query "${words[1,CURRENT-1]} ${(q)${(Q)PREFIX}}" 2>/dev/null)}")
  compset -p ${#answer[2]}

  for line in $answer[3,-1]; do
    line=${${line/$'\t'/:}%:}
    if [[ ${line%%:*} == *= ]]; then
      unfinished+=($line)
    else
      whole+=($line)
    fi
  done
  _describe 'irrun' whole -- unfinished -S '' && result=0
  case $answer[1] in
    files) _files && result=0 ;;
    folders) _files -/ && result=0 ;;
  esac
  return result
}

# This file may also be saved as _irrun in a folder of $fpath.
if [[ $funcstack[1] == _irrun ]]; then
  _irrun "$@"
else
  compdef _irrun irrun
fi
