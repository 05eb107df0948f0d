# The Debian package, which `cpack` makes.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME lariat)
set(CPACK_PACKAGE_CONTACT "The Lariat developers")
set(CPACK_PACKAGE_DESCRIPTION "Lariat opens models of up to millions of parts, picks some out by click,
marquee, name, size or shape, and rearranges, lightens and exports them.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Loaded at run time, so not seen by dpkg-shlibdeps.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "qt6-qpa-plugins, qt6-wayland, libgl1, libgl1-mesa-dri, libegl-mesa0, fonts-dejavu-core")
include(CPack)
