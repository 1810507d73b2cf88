# shellcheck shell=bash
# Completion for isomer. The commands, options and values come from its --help.

_isomer() {
  local line=${COMP_LINE:0:COMP_POINT} words='' help=("$1" "${COMP_WORDS[1]}" --help)
  local word=${line##* }
  if ((COMP_CWORD == 1)); then
    words=$("$1" --help | sed -n '/^SUBCOMMANDS/,/Type "/s/^  \([a-z]*\)  *- .*/\1/p')
  elif [[ $word == --*=* ]]; then
    words=$("${help[@]}" |
      awk -v option="${word%%=*}=" '/^  -/ { ours = index($1, option) == 1 }
                                    ours && /^ +=/ { print substr($1, 2) }')
    word=${word#*=}
  elif [[ $word == -* ]]; then
    words=$("${help[@]}" | sed -n 's/^  \(--[a-z-]*=\{0,1\}\).*/\1/p')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
  [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null || true
}

complete -o default -F _isomer isomer
