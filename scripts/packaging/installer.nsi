; Installs Lariat for the current user, so it needs no administrator. scripts/windows defines VERSION, STAGE and ROOT.
Target amd64-unicode
Name "Lariat"
OutFile "${STAGE}-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\Lariat"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Lariat"
!define APP_KEY "Software\Microsoft\Windows\CurrentVersion\App Paths\lariat.exe"
!define CLASSES "Software\Classes"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!include MUI2.nsh
!define MUI_ICON "${ROOT}/lariat/resources/lariat.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\lariat.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro FileClass NAME DESCRIPTION
    WriteRegStr HKCU "${CLASSES}\${NAME}" "" "${DESCRIPTION}"
    WriteRegStr HKCU "${CLASSES}\${NAME}\DefaultIcon" "" "$INSTDIR\lariat.exe,0"
    WriteRegStr HKCU "${CLASSES}\${NAME}\shell\open\command" "" '"$INSTDIR\lariat.exe" "%1"'
!macroend

; Lariat is offered under "Open with", and takes no model from the program that opens it now.
!macro Offer EXTENSION
    WriteRegStr HKCU "${CLASSES}\.${EXTENSION}\OpenWithProgids" Lariat.Model ""
!macroend

!macro Withdraw EXTENSION
    DeleteRegValue HKCU "${CLASSES}\.${EXTENSION}\OpenWithProgids" Lariat.Model
!macroend

!macro ForEachModel ACTION
    !insertmacro ${ACTION} 3mf
    !insertmacro ${ACTION} dae
    !insertmacro ${ACTION} fbx
    !insertmacro ${ACTION} glb
    !insertmacro ${ACTION} gltf
    !insertmacro ${ACTION} ifc
    !insertmacro ${ACTION} ifczip
    !insertmacro ${ACTION} iges
    !insertmacro ${ACTION} igs
    !insertmacro ${ACTION} obj
    !insertmacro ${ACTION} ply
    !insertmacro ${ACTION} step
    !insertmacro ${ACTION} stl
    !insertmacro ${ACTION} stp
    !insertmacro ${ACTION} stpz
    System::Call "shell32::SHChangeNotify(i 0x8000000, i 0, p 0, p 0)" ; the associations have changed
!macroend

Section
    SetOutPath $INSTDIR
    File /r "${STAGE}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    SetOutPath $DOCUMENTS ; where the shortcut starts, and so the first file dialog
    CreateShortcut "$SMPROGRAMS\Lariat.lnk" "$INSTDIR\lariat.exe"

    WriteRegStr HKCU "${APP_KEY}" "" "$INSTDIR\lariat.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Lariat
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\lariat.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The Lariat developers"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'

    !insertmacro FileClass Lariat.Scene "Lariat scene"
    !insertmacro FileClass Lariat.Model "3D model"
    WriteRegStr HKCU "${CLASSES}\.lariat" "" Lariat.Scene
    !insertmacro ForEachModel Offer
SectionEnd

Section Uninstall
    !include "${ROOT}/uninstall.nsh"
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
    Delete "$SMPROGRAMS\Lariat.lnk"

    DeleteRegKey HKCU "${APP_KEY}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    DeleteRegKey HKCU "${CLASSES}\Lariat.Scene"
    DeleteRegKey HKCU "${CLASSES}\Lariat.Model"
    DeleteRegKey HKCU "${CLASSES}\.lariat"
    !insertmacro ForEachModel Withdraw
SectionEnd
