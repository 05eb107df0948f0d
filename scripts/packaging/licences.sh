# shellcheck shell=bash
# The folder "licences" of an archive. Each function takes the archive's folder first.

# Adds Lariat's own licence, and the texts that Debian's copyright files refer to.
begin_licences() {
    mkdir -p "$1/licences/common-licenses"
    cp LICENSE "$1/LICENSE.txt"
    cp /usr/share/common-licenses/* "$1/licences/common-licenses"
    cat >"$1/licences/README.txt" <<'END'
Lariat comes with the libraries below, and makes use of Open CASCADE Technology. The copyright and the licence of each
are in the file of its name. Where that refers to /usr/share/common-licenses, see the folder common-licenses.

All are built from Debian's source packages, which https://snapshot.debian.org keeps under these names and versions.
You may replace any of them: the scripts in Lariat's own source build and link the whole again.

END
}

# add_licence FOLDER SOURCE_PACKAGE VERSION COPYRIGHT_FILE
add_licence() {
    [[ -e $1/licences/$2.txt ]] || echo "$2 $3" >>"$1/licences/README.txt"
    cp "$4" "$1/licences/$2.txt"
}

# add_licences_of_packages FOLDER INSTALLED_PACKAGE...
add_licences_of_packages() {
    local package source version
    while read -r package source version; do
        add_licence "$1" "$source" "$version" "/usr/share/doc/$package/copyright"
    done < <(dpkg-query -W -f '${Package} ${source:Package} ${source:Version}\n' "${@:2}")
}
