# Completion for lineage. In bash: source this file. In zsh, first: autoload bashcompinit; bashcompinit
# The words come from --help, so they always fit the installed version.
_lineage() {
  local program=${COMP_WORDS[0]} current=${COMP_WORDS[COMP_CWORD]} words
  program=${program/#\~/$HOME}
  if [[ $current == -* ]]; then
    words=$("$program" "${COMP_WORDS[@]:1:$((COMP_CWORD > 1))}" --help 2>/dev/null |
      sed -nE 's/^ {2,6}(-., )?(--[a-z][a-z-]*).*/\2/p')
  elif ((COMP_CWORD == 1)); then
    words=$("$program" --help 2>/dev/null | sed -nE '/^Commands:/,$s/^  ([a-z]+).*/\1/p')
  fi
  # shellcheck disable=SC2207
  COMPREPLY=($(compgen -W "${words:-}" -- "$current"))
}
complete -o default -F _lineage lineage
