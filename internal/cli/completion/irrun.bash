# Completion for irrun. Add to ~/.bashrc: eval "$(irrun completion bash)"

_irrun() {
  local program=${1/#\~\//$HOME/} typed=$2 paths kept text
  COMPREPLY=()
  {
    IFS= read -r paths
    IFS= read -r kept
    # Unless COMP_WORDBREAKS has been changed, bash replaces only what follows the =.
    [[ $typed == -* ]] || kept=${kept#*=}
    while IFS=$'\t' read -r text _; do
      COMPREPLY+=("$kept$text")
    done
  } < <("$program" completion query "${COMP_LINE:0:COMP_POINT}" 2>/dev/null)

  if [[ ${COMPREPLY[0]-} == *= ]]; then
    compopt -o nospace
  fi
  if [[ $paths == folders ]]; then
    compopt -o dirnames
  elif [[ $paths == files && ${#COMPREPLY[@]} == 0 ]]; then
    compopt -o default
  elif [[ $paths == files ]]; then
    compopt -o filenames
    while IFS= read -r text; do
      COMPREPLY+=("$text")
    done < <(compgen -f -- "$typed")
  fi
}

complete -F _irrun irrun
