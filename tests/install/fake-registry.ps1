# Runs install.ps1 with the user's PATH kept in the file that USER_PATH_FILE names, not in the registry.
# A function outranks the cmdlet of the same name.

function Get-Item([string] $LiteralPath) {
    if ($LiteralPath -ne 'HKCU:\Environment') { throw "Unexpected key $LiteralPath" }
    New-Object psobject | Add-Member -PassThru ScriptMethod GetValue {
        param($Name, $Default, $Options)
        if ("$Name $Options" -ne 'Path DoNotExpandEnvironmentNames') { throw "Unexpected read of $Name" }
        [IO.File]::ReadAllText($env:USER_PATH_FILE)
    }
}

function Set-ItemProperty([string] $LiteralPath, [string] $Name, [string] $Value, [string] $Type) {
    if ("$LiteralPath $Name $Type" -ne 'HKCU:\Environment Path ExpandString') { throw "Unexpected write of $Name" }
    [IO.File]::WriteAllText($env:USER_PATH_FILE, $Value)
}

# Windows PowerShell 5.1 defines these in a script that it skips when it inherits PowerShell 7's module path.
foreach ($name in 'Get-FileHash', 'New-Guid', 'New-TemporaryFile', 'Format-Hex', 'Import-PowerShellDataFile') {
    Set-Item "function:$name" { throw "The term '$($MyInvocation.MyCommand.Name)' is not recognized" }
}

[Console]::OutputEncoding = New-Object Text.UTF8Encoding $false
try {
    & "$PSScriptRoot/../../install.ps1" @args
} catch {
    # PowerShell's own rendering would wrap the message.
    [Console]::Error.WriteLine($_.Exception.Message)
    exit 1
}
